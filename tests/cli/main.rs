//! Tests of the `keymaze` command, run as a user would run it.
#![cfg(feature = "cli")]

mod support;

mod advice;
mod check;
mod docs;
mod fix;
mod generate;
mod judge;
mod korean;
mod maps;
mod messages;
mod published;
mod puzzles;
mod rooms;
mod roomy;
mod rules;
mod show;
mod side_views;
mod slips;
mod solve;
mod timeout;
mod usage;
mod verify;
