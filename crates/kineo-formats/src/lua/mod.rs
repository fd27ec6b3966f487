//! Works out what Lua code would build, without giving it anything real to act on.
//!
//! [`parse_all`] turns texts into compact trees, and a [`Machine`] evaluates them. Its values are
//! Lua's with one more, *unknown*, which stands for whatever the files alone do not decide, and each
//! remembers where it was written. Nothing fails: what would be an error in Lua is unknown too.
//! There is no I/O, and all work is charged to a budget of steps.

mod doubt;
mod expressions;
mod heap;
mod library;
mod literal;
mod lower;
mod machine;
mod parse;
mod pattern;
mod scan;
mod statements;
mod tree;
mod value;

pub(crate) use heap::{Heap, TableId};
pub(crate) use literal::quoted;
pub(crate) use machine::{Call, Machine, Native};
pub(crate) use parse::{parse_all, with_deep_stack};
pub(crate) use pattern::matches;
pub(crate) use scan::is_bare_table;
pub(crate) use value::{Data, Span, Value};
