//! The binary on trees, as a user runs it.

#![cfg(test)]

mod english;
mod fixtures;
mod layout;
mod neighbours;
#[path = "../support/mod.rs"]
mod support;
mod unread;
mod verify;
mod watch;

use support::*;
