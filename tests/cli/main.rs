//! Tests of the `keymaze` command, run as a user would run it.
#![cfg(feature = "cli")]

mod support;

mod solve;
