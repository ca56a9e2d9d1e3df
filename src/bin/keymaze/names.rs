//! Holding the names in the legend and the flags against the whole run, before any answer.

use keymaze::Reader;
use keymaze::front::warnings::Names;

use crate::diagnostic::Diagnostic;
use crate::options::ReadOptions;
use crate::source::Source;

/// The mazes that were read ahead, unless a name is misspelt. The first has the warnings for the run.
///
/// They are read only until every name has matched, and are kept, as a pipe cannot be read twice.
pub fn check(
    mut mazes: impl Iterator<Item = Source>,
    read: &ReadOptions,
    reader: &Reader,
) -> Result<Vec<Source>, Diagnostic> {
    let (mut names, mut ahead, mut is_whole) = (Names::new(reader), Vec::<Source>::new(), true);
    while is_whole
        && !names.all_match()
        && let Some(source) = mazes.next()
    {
        // A maze that cannot be read may have the name, and fails the run anyway.
        if let Ok(reading) = source.read(reader) {
            names.note(reading.level(), Some(&reading));
            if ahead.is_empty() {
                source.keep(reading);
            }
        } else if let Some(Ok(reading)) =
            source.each_start(reader).first().map(|it| it.read(reader))
        {
            names.note(reading.level(), Some(&reading));
        } else {
            is_whole = false;
        }
        ahead.push(source);
    }
    if is_whole && let Some(first) = ahead.first_mut() {
        for name in names.unmatched() {
            if name.is_misspelt {
                return Err(read.diagnose(name));
            }
            first.unmatched.push(read.diagnose(name));
        }
    }
    Ok(ahead)
}
