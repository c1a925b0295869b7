//! What the syntax of each language means for names and calls.
//!
//! Each `walk` takes one node. It records what the node defines, imports and calls, and returns
//! what the node stands for, if that is anything in particular.

pub(crate) mod go;
pub(crate) mod python;
pub(crate) mod rust;
pub(crate) mod script;

use tree_sitter::Node;

use crate::extract::{Builder, Draft};

pub(crate) type Walk = for<'t> fn(&mut Builder<'t>, Node<'t>) -> Option<Draft>;
pub(crate) mod nominal;
