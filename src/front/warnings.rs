//! What is said of a level besides its answer: as words, or for a check as findings.

pub use crate::read::{Names, Unmatched};
use crate::{Finding, FindingCode, Level, Reading, Report, Warning};

/// Whether a check has it among its findings.
pub fn is_finding(warning: &Warning) -> bool {
    warning.finding.is_some()
}

/// [`Level::warnings`] without the absent kinds, on which only a whole run has the last word.
pub fn of_level(level: &Level) -> Option<String> {
    level.exit_warning()
}

impl Unmatched {
    /// With its cure, on one line.
    pub fn warning(&self) -> String {
        let (fault, help) = (self.error.message(), self.error.help().unwrap_or_default());
        format!("{}: {fault}; {help}", self.option.unwrap_or("legend"))
    }
}

/// Adds the messages about unmatched names, and the reader's warnings, to a check's findings.
pub fn add_findings<'a>(
    report: &mut Report,
    level: &Level,
    names: impl Iterator<Item = &'a str>,
    reading: Option<&Reading>,
) {
    for (finding, reading) in report.findings.iter_mut().zip(reading.iter().cycle()) {
        finding.message = super::with_makers_names(&finding.message, reading);
    }
    let warnings = reading.map_or(&[][..], Reading::warnings);
    // A name belongs to no cell.
    let start = level.maze.position(level.maze.starts[0]);
    report
        .findings
        .extend(names.map(|it| Finding::on(start, FindingCode::NameUnmatched, it.into())));
    report.findings.extend(warnings.iter().filter_map(|warning| warning.finding.clone()));
    report.findings.sort_by_key(|finding| finding.severity as u8);
}
