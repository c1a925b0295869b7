//! Failures and days that a test cannot get from the operating system.

use std::fs;

use entailer_workspace::listing::Observer;
use notify::event::Flag;
use tempfile::TempDir;

use super::*;
use crate::Date;

fn watch(text: &str) -> (TempDir, Watcher) {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("a.md"), format!("```entailer\n{text}\n```")).unwrap();
    fs::write(dir.path().join("still.md"), "").unwrap();
    let options = Options { today: Some(Date::constant(2027, 3, 1)), ..Options::default() };
    let (watcher, _) = Watcher::open(dir.path(), options).unwrap();
    (dir, watcher)
}

fn expect_emptied(watcher: &mut Watcher) {
    let event = watcher.next_within(Duration::from_secs(30)).unwrap();
    let Some(Event::Changed { changes, .. }) = event else { panic!("{event:?}") };
    assert_eq!(changes, [("a.md".into(), Some(Default::default()))]);
}

#[test]
fn lost_events_cause_a_rescan() {
    let (dir, mut watcher) = watch("a");
    watcher.feed.leaving(watcher.tree.workspace.listing.root());
    fs::write(dir.path().join("a.md"), "").unwrap();
    let overflow = notify::Event::new(notify::EventKind::Other).set_flag(Flag::Rescan);
    watcher.feed.sender.send(Ok(overflow)).unwrap();
    expect_emptied(&mut watcher);
}

#[test]
fn without_watches_it_says_so_and_polls() {
    let (dir, mut watcher) = watch("a");
    watcher.feed.fall_back(&notify::Error::new(notify::ErrorKind::MaxFilesWatch));
    assert!(matches!(watcher.next().unwrap(), Event::Notice(text) if text.contains("polling")));
    watcher.feed.next_before(Instant::now() + TICK);
    fs::write(dir.path().join("a.md"), "").unwrap();
    expect_emptied(&mut watcher);
}

#[test]
fn a_claim_lapses_when_the_date_changes() {
    let (_dir, mut watcher) = watch("until 2027-03-01: a");
    watcher.options.today = Some(Date::constant(2027, 3, 2));
    expect_emptied(&mut watcher);
}
