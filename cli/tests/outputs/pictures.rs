use crate::samples::{CONSEQUENT, MODUS_TOLLENS, awkward, shop, translated};
use crate::support::{block, entailer, report, write};
use crate::{is_command, print, view};

#[test]
fn each_kind_reads_as_text() {
    let root = shop();
    let commands = [
        "--picture claim-graph".to_owned(),
        "--picture concept-map".to_owned(),
        "--picture concept-map --picture-of 3".to_owned(),
        format!("{MODUS_TOLLENS} --picture tableau"),
        format!("{MODUS_TOLLENS} --picture truth-table"),
        format!("{CONSEQUENT} --picture truth-table"),
        format!("{CONSEQUENT} --picture counter-model"),
        "sentence (p->q)&~q --picture truth-table".to_owned(),
        "check --premise ∀x∃y(Loves(x,y)) --conclusion ∃y∀x(Loves(x,y)) --picture counter-model"
            .to_owned(),
    ];
    let shown = commands.map(|words| format!("$ entailer {words}\n{}", view(root.path(), &words)));
    insta::assert_snapshot!(shown.join("\n").replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn a_picture_is_the_same_on_any_run_and_names_its_formulas() {
    let (one, other) = (shop(), shop());
    let digest = report(one.path(), "").1["formalizationDigest"].take();
    // A page is headed by its folder's name.
    let seen = |root: &std::path::Path, words: String| {
        view(root, &words).replace(root.file_name().unwrap().to_str().unwrap(), "shop")
    };
    for words in ["--picture claim-graph", "--format svg", "--format mermaid", "--format html"] {
        let picture = seen(one.path(), format!("{words} --workers 1"));
        assert_eq!(picture, seen(other.path(), format!("{words} --workers 3")));
        assert!(picture.contains(digest.as_str().unwrap()) && !picture.contains("translated by"));
    }
}

#[test]
fn a_models_translation_is_marked_and_stamped_with_its_name() {
    let root = translated("high");
    for format in ["text", "svg", "mermaid"] {
        for kind in ["claim-graph", "tableau", "truth-table"] {
            let picture = view(
                root.path(),
                &format!("check --ir ir.json --picture {kind} --format {format}"),
            );
            // Three claims, and the legend.
            assert_eq!(picture.matches("◆ model-translated").count(), 4, "{picture}");
            assert!(picture.contains("translated by tiny-lm-2"), "{picture}");
        }
    }
}

#[test]
fn an_unknown_verdict_is_drawn_as_inconclusive_though_its_formulas_are_valid() {
    let root = translated("low");
    let table = print(root.path(), "check --ir ir.json --picture truth-table", &[]);
    assert!(
        table.code == 3 && table.out.starts_with("Truth table: ? INCONCLUSIVE"),
        "{}",
        table.out
    );
    assert!(!table.out.contains('✓') && !table.out.contains("VALID"));
    let tableau = print(root.path(), "check --ir ir.json --picture tableau", &[]);
    let refusal = "error: this report has no tableau, as nothing was proved; it has: claim-graph, truth-table\n";
    assert_eq!((tableau.code, &*tableau.out, &*tableau.errors), (2, "", refusal));
}

#[test]
fn a_finding_is_chosen_by_its_number_or_its_fingerprint() {
    let root = shop();
    let fingerprint = report(root.path(), "").1["findings"][3]["fingerprint"].take();
    let hint = view(root.path(), "--picture-of 4");
    assert!(hint.starts_with("Claim graph: ○ HINT"), "{hint}");
    assert_eq!(
        hint,
        view(root.path(), &format!("--picture-of {}", &fingerprint.as_str().unwrap()[..8]))
    );
    for wrong in ["0", "5", "ffffffff"] {
        let printed = print(root.path(), "--picture-of", &[wrong]);
        assert!(
            printed.code == 2 && printed.errors.contains("names no one finding of 4"),
            "{wrong}"
        );
    }
}

#[test]
fn nothing_from_a_file_reaches_the_terminal_as_a_command() {
    let root = awkward();
    let pictures =
        ["claim-graph", "tableau", "truth-table"].map(|kind| format!("--picture {kind}"));
    for words in pictures.iter().map(String::as_str).chain(["", "claims"]) {
        // Without colours, every escape would be stripped on the way out, and hide the fault.
        let output = entailer(root.path(), words).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("\u{fffd}[31m"), "{words}: {text}");
        let is_colour =
            |rest: &str| rest.trim_start_matches(|c| "[0123456789;".contains(c)).starts_with('m');
        assert!(text.split('\u{1b}').skip(1).all(is_colour), "{words}: {text:?}");
        assert!(!text.replace('\u{1b}', "").contains(is_command), "{words}: {text:?}");
    }
}

#[test]
fn an_unmet_requirement_has_its_counter_model_beside_a_graver_finding() {
    let root = shop();
    let steps = "step scale\n  ensures replicas >= 2\nstep drain\n  requires replicas >= 3\n\
        pipeline rollout: scale, drain";
    write(root.path(), "SPEC.md", block(steps));
    let picture = view(root.path(), "--picture counter-model");
    assert!(
        picture.starts_with("Counter-model: ✗ INVALID") && picture.contains(" is 2"),
        "{picture}"
    );
}
