use crate::{LENS, check};

/// Puts each of `lines` into `file`, and checks that exactly they get a finding called `name`.
#[track_caller]
fn expect(file: &str, lines: &[&str], name: Option<&str>) {
    let (_, report) = check(LENS, &format!("--- src/{file}\n{}", lines.join("\n")));
    let findings =
        report["findings"].as_array().unwrap().iter().filter(|it| it["rank"] != "rank-2");
    let line = |finding: &serde_json::Value| {
        lines[finding["location"]["line"].as_u64().unwrap() as usize - 1]
    };
    let found: Vec<_> = findings.map(|it| (line(it), it["name"].as_str().unwrap())).collect();
    let wanted: Vec<_> = lines.iter().filter_map(|&line| Some((line, name?))).collect();
    assert_eq!(found, wanted);
}

const FUSED: Option<&str> = Some("concept-fusion");

fn names(names: &str) -> Vec<&str> {
    names.split_whitespace().collect()
}

#[test]
fn every_casing_and_number_is_split() {
    let fused = "staffCustomer StaffCustomer staff_customer STAFF_CUSTOMER _staff_Customer_ \
        $staffCustomer isStaffCustomer staffVIP VIPStaff VIPsStaff HTTPStaffVIPId staff1Customer \
        staffCustomer2 adminsCustomers employeePeople staffCompanies staffPremiumCustomer \
        helpDeskAgentCustomer HELP_DESK_AGENTS_VIP helpdeskAgentVip B2BBuyerStaff staff_b2b_buyers \
        étéStaffCustomer test_staff_customer_signs_in";
    expect("a.ts", &names(fused), FUSED);
}

#[test]
fn only_whole_words_and_phrases_count() {
    let silent = "badmintonCustomer staffordCustomer staffcustomer administerCustomer staffViper \
        personalStaff helpDeskCustomer agentCustomer buyerStaff adminStaff employeeAdmin vipCustomer \
        staff.customer Staff::Customer staffÉcustomer";
    expect("a.ts", &names(silent), None);
}

#[test]
fn a_name_that_relates_the_two_is_a_hint() {
    let related = "staffBannedCustomer \
        staffToCustomer staff2Customer staffOrCustomer staffAndCustomer nonStaffCustomer \
        customerNonStaff formerEmployeeCustomer customersByAdmin staffPerCustomer customerFromStaff \
        adminInvitesCustomer adminDeleteCustomer staffCustomerRatio convertStaffCustomer \
        staff__customer test_staff_page_lists_every_customer customerWithoutAdmin staffVsCustomers \
        TestAdminGreetsCustomer sharedStaffCustomerFields";
    expect("a.ts", &names(related), Some("concept-relation"));
}

#[test]
fn a_hyphen_joins_words_only_where_it_cannot_subtract() {
    expect(
        "a.tsx",
        &["f('staff-customer')", "<a data-vip-staff=\"1\" />", "x = `admin-vip`"],
        FUSED,
    );
    expect("a.ts", &["n = staff-customers;", "s = `${staff-vips}`", "f(staff - customer)"], None);
    expect("a.css", &[".staff-customer {}", "--admin-vip: 1;"], FUSED);
    expect("a.yaml", &["staff-customer: true"], FUSED);
    expect("a.md", &["Use `staff-customer`.", "Or `staffVip`."], FUSED);
    expect("a.md", &["The staff-customer relationship."], None);
}

#[test]
fn comments_hold_no_identifiers_and_strings_do() {
    expect(
        "a.ts",
        &["// no staffCustomer", "/* nor", "vipStaff */", "f(); // it's adminVip"],
        None,
    );
    expect("a.py", &["# staff_customer", "\"\"\"Not a", "vip_staff.\"\"\""], None);
    expect("a.sql", &["-- staff_customer"], None);
    let after_traps =
        ["get('src/*', staffCustomer)", "u = 'https://x'; vipStaff", "row['admin_vip']"];
    expect("a.ts", &after_traps, FUSED);
    expect("a.rs", &["fn f<'a>(staff_vip: &'a str) {", "let q = '\"'; let vip_admin = 1;"], FUSED);
    expect("a.py", &["n = total // staff_vip"], FUSED);
}

#[test]
fn data_is_no_identifier() {
    expect("a.ts", &[&format!("'{0}StaffVip{0}'", "Qx".repeat(40))], None);
}

#[test]
fn a_vocabulary_may_have_any_letters() {
    let lens = LENS.replace("VIP", "Käufer");
    let (code, _) = check(&lens, "--- src/a.ts\nSTAFF_KA\u{308}UFER");
    assert_eq!(code, 1);
}
