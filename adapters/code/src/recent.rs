//! The latest syntax trees. Several readers tend to want one file at about the same time, and a tree
//! is too large to be kept for long.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tree_sitter::Tree;

use crate::Language;

/// Of text. Its trees take some thirty times as much.
const MOST_BYTES: usize = 3 << 20;
/// A shorter text is soon parsed again.
const LEAST_BYTES: usize = 2 << 10;

type Trees = VecDeque<(Language, String, Tree)>;

fn trees() -> MutexGuard<'static, Trees> {
    static TREES: Mutex<Trees> = Mutex::new(VecDeque::new());
    TREES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn get(language: Language, text: &str) -> Option<Tree> {
    (text.len() >= LEAST_BYTES).then_some(())?;
    trees().iter().find(|it| it.0 == language && it.1 == text).map(|it| it.2.clone())
}

pub(crate) fn keep(language: Language, text: &str, tree: &Tree) {
    if text.len() < LEAST_BYTES {
        return;
    }
    let (mut trees, mut bytes) = (trees(), 0);
    trees.push_front((language, text.to_owned(), tree.clone()));
    let fitting = trees.iter().take_while(|it| {
        bytes += it.1.len();
        bytes <= MOST_BYTES
    });
    let count = fitting.count();
    // To free a tree takes long, so others need not wait for that.
    let oldest = trees.split_off(count);
    drop((trees, oldest));
}
