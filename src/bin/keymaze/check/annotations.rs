//! Findings for a pull request: GitHub's workflow commands, and SARIF.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, is_separator};

use keymaze::{FindingCode, Place};
use serde_json::{Value, json};

use super::text::cure;
use crate::diagnostic::{Diagnostic, escape};
use crate::source::Source;

/// GitHub still obeys this form of command, anywhere in a line.
const OLD_COMMAND: &str = "##[";

/// A message on one place of a file.
pub struct Annotation {
    /// `error`, `warning` or `note`.
    level: &'static str,
    code: String,
    message: String,
    file: String,
    place: Option<Place>,
}

impl Annotation {
    /// `code` serves for a diagnostic that has none.
    pub fn new(diagnostic: &Diagnostic, code: &str, source: &Source) -> Self {
        let (file, place) = source.place_of(diagnostic);
        let lines: Vec<_> = diagnostic.lines().map(|line| escape(&line).into_owned()).collect();
        let (level, code) = diagnostic.kind(code);
        Self {
            level,
            code: code.to_owned(),
            message: lines.join("\n"),
            file: file.to_owned(),
            place,
        }
    }

    pub fn github(&self) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let property = |text: &str| data(&escape(text)).replace(':', "%3A").replace(',', "%2C");
        let level = if self.level == "note" { "notice" } else { self.level };
        let place = self.place.map(|place| format!(",line={},col={}", place.line, place.column));
        let (file, place) = (property(&self.file), place.unwrap_or_default());
        let line =
            format!("::{level} file={file}{place},title={}::{}\n", self.code, data(&self.message));
        line.replace(OLD_COMMAND, "##\\[")
    }

    /// What code scanning knows an alert by. Figures are left out, as any edit may move them.
    fn fingerprint(&self) -> u64 {
        let fault = self.message.lines().next().unwrap_or_default();
        let words = fault.bytes().filter(|byte| !byte.is_ascii_digit());
        let fnv_1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.file.bytes().chain(self.code.bytes()).chain(words).fold(0xcbf2_9ce4_8422_2325, fnv_1a)
    }

    /// `seen` counts the results that have each fingerprint.
    fn sarif(&self, seen: &mut BTreeMap<u64, usize>) -> Value {
        let fingerprint = self.fingerprint();
        let count = seen.entry(fingerprint).and_modify(|count| *count += 1).or_insert(1);
        // In a message, square brackets make a link and braces a placeholder.
        let mut text = self.message.replace('{', "{{").replace('}', "}}");
        for sign in ['\\', '[', ']'] {
            text = text.replace(sign, &format!("\\{sign}"));
        }
        let [line, column] = self.place.map_or([1, 1], |place| [place.line, place.column]);
        let location = json!({
            "artifactLocation": { "uri": uri(&self.file) },
            "region": {
                "startLine": line, "startColumn": column, "endLine": line, "endColumn": column + 1,
            },
        });
        json!({
            "ruleId": self.code,
            "level": self.level,
            "message": { "text": text },
            "locations": [{ "physicalLocation": location }],
            "partialFingerprints": { "primaryLocationLineHash": format!("{fingerprint:016x}:{count}") },
        })
    }
}

/// Ordinary output, with nothing left in it that GitHub would take for a command.
pub fn inert(text: &str) -> String {
    let line = |line: &str| {
        let guard = if line.trim_start().starts_with("::") { "./" } else { "" };
        guard.to_owned() + &line.replace(OLD_COMMAND, "##\\[")
    };
    anstream::adapter::strip_str(text).to_string().split_inclusive('\n').map(line).collect()
}

/// A whole SARIF 2.1.0 log.
pub fn sarif(annotations: &[Annotation]) -> Value {
    let codes: BTreeSet<_> = annotations.iter().map(|annotation| &annotation.code).collect();
    let rules: Value = codes.into_iter().map(|code| rule(code)).collect();
    let driver = json!({ "name": "keymaze", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let mut seen = BTreeMap::new();
    let results: Value = annotations.iter().map(|it| it.sarif(&mut seen)).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results }],
    })
}

fn rule(code: &str) -> Value {
    let (meaning, cure) = match code.parse::<FindingCode>() {
        Ok(code) => (code.meaning(), cure(code)),
        Err(_) if code == "unknown" => {
            ("A limit left the level undecided.", Some("raise --timeout or --max-memory"))
        }
        Err(_) => ("A level, the legend or an option cannot be read.", None),
    };
    let cure = cure.unwrap_or("run `keymaze check` on the level, which marks what is at fault");
    json!({
        "id": code,
        "shortDescription": { "text": meaning },
        "fullDescription": { "text": meaning },
        "help": { "text": format!("{meaning} To mend it, {cure}.") },
    })
}

fn uri(file: &str) -> String {
    let spelt = |byte: u8| match char::from(byte) {
        sign if is_separator(sign) => "/".to_owned(),
        sign if sign.is_ascii_alphanumeric() || "-._~".contains(sign) => sign.to_string(),
        _ => format!("%{byte:02X}"),
    };
    let path: String = file.bytes().map(spelt).collect();
    match Path::new(file).is_absolute() {
        true => format!("file:///{}", path.trim_start_matches('/')),
        false => path.trim_start_matches("./").to_owned(),
    }
}
