//! What the judge is asked to do.

use std::time::Duration;

use super::case::Problem;
use super::language::Language;
use super::limits::Limits;

#[derive(Clone, Copy)]
pub struct Settings {
    pub problem: Problem,
    pub language: Option<Language>,
    /// It is a LeetCode class, whose input a driver reads.
    pub has_driver: bool,
    pub limits: Limits,
    pub shrink_time: Duration,
}
