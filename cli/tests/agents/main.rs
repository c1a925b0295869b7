//! The MCP server under the official client, and the translator against a stand-in for a model.

#![cfg(test)]

mod arguments;
mod faults;
mod groups;
mod lock;
mod mcp;
mod stand_in;
#[path = "../support/mod.rs"]
mod support;
mod vetting;
