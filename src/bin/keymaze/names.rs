//! Holding the names in the legend and the flags against the whole run, before any answer.

use keymaze::Reader;
use keymaze::front::warnings::Names;

use crate::diagnostic::Diagnostic;
use crate::input::Pending;
use crate::options::ReadOptions;
use crate::source::Source;

/// The same mazes, unless a name is misspelt. The first has the warnings for the run.
///
/// Mazes are read ahead only until every name has matched. They are kept, as a pipe cannot be read
/// twice.
pub fn checked<'a>(
    mut mazes: impl Iterator<Item = Pending<'a>> + Send,
    read: &ReadOptions,
    reader: &Reader,
) -> Result<impl Iterator<Item = Pending<'a>> + Send, Diagnostic> {
    let (mut names, mut ahead, mut is_whole) = (Names::new(reader), Vec::<Source>::new(), true);
    while is_whole
        && !names.all_match()
        && let Some(maze) = mazes.next()
    {
        let source = maze.load(reader);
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
    Ok(ahead.into_iter().map(Pending::Ready).chain(mazes))
}
