//! The preview's server and watcher, asked as its page asks them. `tests/browser` tests the page.

mod access;
mod preview;
mod reloading;
mod takes;
