//! Ordinary sentences on two pages.

use crate::findings;
use crate::support::{report, run, tree, write};

fn pages(pair: &str) -> String {
    let (first, second) = pair.split_once(" | ").unwrap();
    format!("--- docs/one.md\n# Help\n\n{first}\n--- docs/two.md\n# Terms\n\n{second}")
}

#[track_caller]
fn sort(conflicts: &[&str], agreements: &[&str]) {
    let all = conflicts.iter().map(|it| (it, 1)).chain(agreements.iter().map(|it| (it, 0)));
    let found = all.map(|(pair, count)| (pair, count, findings(&pages(pair))));
    let wrong = Vec::from_iter(found.filter(|it| it.1 != it.2.len()).map(|it| format!("{it:?}")));
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn amounts_of_one_thing_must_agree() {
    sort(
        &[
            "The trial lasts 30 days. | Everyone starts with a 14-day trial.",
            "A crew has up to 5 seats. | A crew can have at most eight seats.",
            "Files larger than 10 MB are rejected. | Files can be up to 25 MB.",
            "We keep invoices for six years. | Invoices are retained for 18 months.",
            "A locker costs $4 a week. | The locker fee is $6 per week.",
            "The kitchen closes at 9:30 pm. | The kitchen closes at 22:00.",
            "The boiler is inspected twice a year. | We inspect the boiler every month.",
            "Parcels are delivered within 2 days. | Parcels are delivered within one week.",
            "|Permit|Price|\n|-|-|\n|Mooring permit|£40| | A mooring permit costs £55.",
        ],
        &[
            "The trial lasts two weeks. | Everyone starts with a 14-day trial.",
            "Invoices are kept for 12 months. | We keep invoices for a year.",
            "Files can be up to 1 MB. | Files can be up to 1024 KB.",
            "A crew has up to 5 seats. | A crew has four seats.",
            "Backups are kept for 30 days. | Backups take 2 hours.",
            "Audit logs are kept for a year. | Debug logs are kept for a week.",
            "A locker costs $4 a week. | A locker costs $12 a month.",
            "A locker costs $4 a week. | A locker costs $2 a week for students.",
            "Check-in is at 3 pm. | Check-out is at 11 am.",
            "The kitchen opens at 7 am. | The kitchen closes at 22:00.",
            "Links expire after 7 days by default. | Links can last up to 90 days.",
            "The trial lasts 30 days. | The trial lasted 14 days.",
            "The trial lasts 30 days. | The trial usually lasts 14 days.",
            "Gym membership lasts 12 months. | You can pause gym membership for 3 months.",
            "Study leave expires after a year. | You get a maximum of 80 hours of study leave.",
            "## Free plan\n\nLogs are kept for 7 days. | ## Pro plan\n\nLogs are kept for 90 days.",
        ],
    );
}

#[test]
fn what_a_role_may_not_do_it_may_not_do_in_any_way() {
    sort(
        &[
            "Tenants cannot paint the hallway. | Tenants may paint the hallway on weekends.",
            "Only captains can book the pitch. | Any player can book the pitch.",
            "The sauna is reserved for Premium members. | Basic members are welcome to use the sauna.",
            "Students are not allowed to alter a timetable. | Students can modify a timetable.",
        ],
        &[
            "Tenants cannot paint the hallway. | Landlords may paint the hallway.",
            "Tenants cannot paint the hallway. | Tenants may paint the kitchen.",
            "Clerks cannot dismiss judges. | Judges can dismiss clerks.",
            "Analysts cannot create reports. | Analysts can read reports.",
            "Tenants cannot keep pets, except fish. | Tenants may keep pets.",
            "Only captains can book the pitch. | Coaches are captains. Coaches can book the pitch.",
            "Only captains can book the pitch. | Team captains can book the pitch.",
            "Clerks cannot, by law, refuse a filing. | Clerks can stamp a filing.",
        ],
    );
}

#[test]
fn properties_and_their_opposites() {
    sort(
        &[
            "A helmet is required for riders. | A helmet is optional for riders.",
            "The entry fee is refundable. | The entry fee is non-refundable.",
            "Spell checking is enabled by default. | Spell checking is off by default.",
            "All rooms have a balcony. | The attic room has no balcony.",
            "All rooms have a balcony. | Not all rooms have a balcony.",
            "A personal access token (PAT) is mandatory for staff. | A PAT is optional for staff.",
            "Two-factor authentication (2FA) is required for admins. | 2FA is optional for admins.",
        ],
        &[
            "A helmet is required for riders. | A helmet is optional for passengers.",
            "Rooms have a balcony. | The attic room has no balcony.",
            "Some rooms have a balcony. | Some rooms have no balcony.",
            "All rooms are cleaned. | Rooms are not cleaned by guests.",
            "The socket is already connected. | The socket is not connected.",
            "The client never sees them. | Clients see the newest version.",
            "All rooms have a balcony. However, a few face the yard. | The attic room has no balcony.",
        ],
    );
}

#[test]
fn two_steps_have_one_order() {
    sort(
        &[
            "Sign the waiver before you collect a wristband. | Collect a wristband first, then sign the waiver.",
        ],
        &[
            "Sign the waiver before you collect a wristband. | Collect a wristband after you sign the waiver.",
            "Sign the waiver before you collect a wristband. | Collect a helmet first, then sign the waiver.",
        ],
    );
}

#[test]
fn cases_on_one_page_are_no_conflict() {
    let page = "--- README.md\n# Kiln\n\nTEXT";
    let caught = ["A helmet is required for riders.\n\nA helmet is optional for riders."];
    let clean = [
        "## Firing\n\nThe door must be locked.\n\n## Cooling\n\nThe door must not be locked.",
        "## Small kiln\n\nA firing lasts 4 hours.\n\n## Large kiln\n\nA firing lasts 9 hours.",
        "Pots must be glazed.\n\n## Exceptions\n\nGarden pots must not be glazed.",
        "Many potters believe that pots must be glazed. Pots must not be glazed.",
        "Pots are glazed. Garden pots are not glazed.",
    ];
    crate::sort(page, "cannot both be true", &caught, &clean);
}

#[test]
fn each_join_and_each_assumption_is_a_receipt_that_verify_replays() {
    let root =
        tree(&pages("Only captains can alter the roster. | Any player can modify the roster."));
    let (code, found) = report(root.path(), "");
    let notes = found["findings"][0]["notes"].to_string();
    assert!(
        code == 1 && notes.contains("“modify” means “alter”") && notes.contains("different roles"),
        "{notes}"
    );
    assert_eq!(found["conflicts"][0]["subset"].as_array().unwrap().len(), 4);
    write(root.path(), "report.json", found.to_string());
    assert_eq!(run(root.path(), "verify report.json").0, 0);
    assert_eq!(report(root.path(), "--floor stated").0, 0);
}

#[test]
fn an_edited_session_agrees_with_a_cold_one() {
    let texts = [
        "Only captains can book the pitch.",
        "Coaches can book the pitch.",
        "Coaches are captains.",
        "The trial lasts 30 days.",
        "We offer a 14-day trial.",
        "Nothing here.",
    ];
    let open = || entailer::Session::empty(entailer::Options::default()).unwrap();
    let (mut random, mut warm, mut files) = (fastrand::Rng::with_seed(23), open(), [""; 4]);
    let edit = |(at, text): (usize, &str)| (format!("page{at}.md"), entailer::Edit::write(text));
    let mut seen = 0;
    for _ in 0..40 {
        let at = random.usize(..files.len());
        files[at] = texts[random.usize(..texts.len())];
        warm.apply([edit((at, files[at]))]).unwrap();
        let mut cold = open();
        cold.apply(files.into_iter().enumerate().map(edit)).unwrap();
        assert_eq!(warm.findings(), cold.findings(), "{files:?}");
        seen += cold.findings().len();
    }
    assert!(seen > 0);
}

#[test]
fn the_share_read_counts_every_asserted_sentence() {
    let root = tree(&pages("The trial lasts 30 days. | Enjoy it, whatever the weather brings!"));
    assert_eq!(
        report(root.path(), "claims").1["sentences"],
        serde_json::json!({ "distinct": 2, "read": 1 })
    );
}

#[test]
fn a_condition_in_front_asserts_none_of_its_parts() {
    sort(
        &["No lockers are heated. | The lockers are heated."],
        &["If it is cold but no lockers are heated, we close. | The lockers are heated."],
    );
}

#[test]
fn pages_that_fill_in_one_form_speak_of_their_own_subjects() {
    let pages = |title: &str| {
        format!(
            "--- a.md\n# Code version source\n\n## Updates\n\nSetting the version is not supported.\n\
         --- b.md\n# {title}\n\n## Updates\n\nSetting the version is supported."
        )
    };
    assert_eq!(["Help", "Regex version source"].map(|it| findings(&pages(it)).len()), [1, 0]);
}
