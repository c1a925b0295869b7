//! How one set of settings lets more pass than another.

use std::collections::BTreeSet;

use entailer_base::uri;
use entailer_facts::triage::{Level, Settings};
use entailer_logic::Grade;

use super::{Config, FILE_NAME, Layers};

impl Layers {
    /// A line on each way in which these are looser than `base`.
    pub fn loosenings(&self, base: &Self) -> Vec<String> {
        let (none, mut all) = (Config::default(), Vec::new());
        for folder in BTreeSet::from_iter(self.all().chain(base.all()).map(|it| it.0)) {
            let [old, new] = [base, self]
                .map(|layers| layers.all().find(|it| it.0 == folder).map_or(&none, |it| it.1));
            let mut lines = of_globs(old, new);
            lines.extend(of_settings(&old.settings, &new.settings));
            for (settings, globs) in &new.overrides {
                let before = old.overrides.iter().find(|it| it.1.written().eq(globs.written()));
                let paths = Vec::from_iter(globs.written()).join(", ");
                let own = of_settings(before.map_or(&none.settings, |it| &it.0), settings);
                lines.extend(own.into_iter().map(|it| format!("{it} for {paths}")));
            }
            for (settings, globs) in old
                .overrides
                .iter()
                .filter(|it| new.overrides.iter().all(|new| !it.1.written().eq(new.1.written())))
            {
                let is_stricter = settings.choice.select.is_some()
                    || !of_settings(settings, &none.settings).is_empty();
                lines.extend(is_stricter.then(|| {
                    format!("drops the override for {}", Vec::from_iter(globs.written()).join(", "))
                }));
            }
            all.extend(
                lines.into_iter().map(|it| format!("{} {it}", uri::join(folder, FILE_NAME))),
            );
        }
        all
    }
}

fn of_globs(old: &Config, new: &Config) -> Vec<String> {
    let [before, after] = [old, new]
        .map(|it| BTreeSet::from_iter(it.globs.iter().map(|it| (&*it.key, it.pattern.written()))));
    let hides = |key: &str| match key.split('.').next() {
        Some("exclude" | "scopes") => true,
        Some("roles") => key != "roles.documentation",
        Some("include") => old.include.is_none(),
        _ => false,
    };
    let shows = |key: &str| {
        key == "roles.documentation"
            || key.starts_with("policies.")
            || key == "include" && new.include.is_some()
    };
    let added = after
        .difference(&before)
        .filter(|it| hides(it.0))
        .map(|(key, glob)| format!("adds \"{glob}\" to `{key}`"));
    let dropped = before
        .difference(&after)
        .filter(|it| shows(it.0))
        .map(|(key, glob)| format!("takes \"{glob}\" from `{key}`"));
    let aliases = old
        .aliases
        .iter()
        .filter(|it| new.aliases.iter().all(|new| new.id() != it.id()))
        .map(|it| format!("drops `{}`", it.text));
    added.chain(dropped).chain(aliases).collect()
}

fn of_settings(old: &Settings, new: &Settings) -> Vec<String> {
    let [before, after] = [old, new].map(|it| it.floor.unwrap_or(Grade::Read));
    let mut lines = Vec::from_iter((after > before).then(|| format!("raises `floor` to {after}")));
    lines.extend(
        new.choice.ignore.difference(&old.choice.ignore).map(|it| format!("ignores `{it}`")),
    );
    match (&old.choice.select, &new.choice.select) {
        (Some(old), Some(new)) => {
            lines.extend(old.difference(new).map(|it| format!("no longer selects `{it}`")))
        }
        (None, Some(new)) => lines.push(format!(
            "selects only {}",
            Vec::from_iter(new.iter().map(|it| format!("`{it}`"))).join(", ")
        )),
        _ => {}
    }
    let fails =
        |level: &Level| level.severity.is_some_and(|it| it <= entailer_report::Severity::Major);
    for (old, new) in
        [(&old.severities, &new.severities), (&old.rule_severities, &new.rule_severities)]
    {
        let lowered = new.iter().filter(|(name, it)| {
            !fails(it)
                && old
                    .get(*name)
                    .is_none_or(|old| fails(old) || old.severity.is_some() && it.severity.is_none())
        });
        lines.extend(lowered.map(|(name, it)| {
            format!("makes `{name}` {}", it.severity.map_or("off", |it| it.name()))
        }));
        let unraised = old.iter().filter(|(name, it)| fails(it) && !new.contains_key(*name));
        lines.extend(unraised.map(|(name, _)| format!("no longer raises `{name}`")));
    }
    lines
}
