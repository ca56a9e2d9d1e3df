//! The cases of a puzzle's input or a pack, each as a [`Source`] of its own, and the choice among them.

use std::path::Path;

use keymaze::front::puzzles::{Cases, statement};
use keymaze::{Legend, Reader};

use crate::diagnostic::Diagnostic;
use crate::options::ReadOptions;
use crate::source::Source;

/// `None` unless the file is a Sokoban pack, or the input of a puzzle that has cases.
pub fn of_file(read: &ReadOptions, load: impl FnOnce(&Reader) -> Source) -> Option<Vec<Source>> {
    if read.is_sokoban() {
        let reader = Reader::new().legend(Legend::sokoban());
        let mut levels = split(load(&reader), &reader);
        // A level by itself is a file that can be rewritten.
        if let ([only], []) = (&mut levels[..], &read.levels[..]) {
            only.index = None;
        }
        return Some(levels);
    }
    let puzzle = read.rules.puzzle.filter(|&puzzle| statement(puzzle).cases != Cases::One)?;
    let reader = Reader::new().puzzle(puzzle);
    Some(split(load(&reader), &reader))
}

fn split(whole: Source, reader: &Reader) -> Vec<Source> {
    let Ok(bytes) = &whole.content else { return vec![whole] };
    let text = keymaze::decode(bytes);
    let cases = match reader.cases(&text) {
        Ok(cases) => cases,
        Err(error) => return vec![Source::new(whole.file.as_ref(), Err(error.into()))],
    };
    let (mut sources, mut lines_above) = (Vec::new(), 0);
    for (index, case) in cases.into_iter().enumerate() {
        let source = Source::new(whole.file.as_ref(), Ok(case.into()));
        sources.push(Source { index: Some(index), lines_above, ..source });
        lines_above += case.matches('\n').count();
    }
    sources
}

/// Those of a file's cases or lines that have the `wanted` indices, or with none wanted, all.
pub fn chosen<'a>(
    path: &Path,
    all: impl Iterator<Item = Source> + Send + 'a,
    wanted: &[String],
) -> Box<dyn Iterator<Item = Source> + Send + 'a> {
    if wanted.is_empty() {
        return Box::new(all);
    }
    let (mut sources, mut last) = (Vec::new(), 0);
    for source in all {
        // What has no index is a fault of the whole file.
        let Some(index) = source.index else { return Box::new([source].into_iter()) };
        last = index;
        sources.extend(wanted.iter().any(|name| name.parse() == Ok(index)).then_some(source));
    }
    if let Some(name) = wanted.iter().find(|name| !name.parse().is_ok_and(|it: usize| it <= last)) {
        let error = Diagnostic::error(format!("the input has no case {name}"))
            .help(format!("its cases are numbered from 0 to {last}"));
        sources = vec![Source::new(path, Err(error))];
    }
    Box::new(sources.into_iter())
}
