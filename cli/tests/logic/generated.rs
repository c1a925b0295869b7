//! The generated docs are current. `ENTAILER_UPDATE=1` rewrites them.

use crate::{root, run};

#[test]
fn schemas_and_reference_have_not_drifted() {
    let schemas = ["report", "domain", "config", "ir", "prompt", "revision", "verification"];
    let files = schemas.map(|subject| (subject, format!("docs/schemas/{subject}.json")));
    let pages =
        ["reference", "relations", "checks"].map(|subject| (subject, format!("docs/{subject}.md")));
    let skill = ("skill", "plugin/skills/formalize/SKILL.md".to_owned());
    for (subject, file) in files.into_iter().chain(pages).chain([skill]) {
        let (path, generated) = (root().join(&file), run(&["schema", subject]).stdout);
        if std::env::var_os("ENTAILER_UPDATE").is_some() {
            std::fs::write(&path, &generated).unwrap();
        }
        let is_current = std::fs::read_to_string(path).is_ok_and(|saved| saved == generated);
        assert!(
            is_current && !generated.is_empty(),
            "{file} is stale: rerun with ENTAILER_UPDATE=1"
        );
    }
}
