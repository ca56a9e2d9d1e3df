//! What release 0.1.0 promised, written as programs that depend on it.
//!
//! A failure is a broken promise, unless the changelog gives the upgrade step. They leave room for
//! what a later release may do: add a field, a finding or a name, reword a message, redraw a
//! picture, or choose another of the shortest routes. They share nothing with the other tests.

#[cfg(feature = "cli")]
mod command;
mod formats;
mod library;
mod signatures;
