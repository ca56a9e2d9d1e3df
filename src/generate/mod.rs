//! Seeded mazes, a family a file.
//!
//! A maze's bytes are promised for good. They follow from [`Dice`] and integer arithmetic alone:
//! no floats, hash order, unstable sorts or answers of the solver. The order of the throws is
//! part of the promise, so a better shape needs a new family.

mod braid;
mod canvas;
mod confetti;
mod dice;
mod family;
mod flood;
mod hall;
mod maze;
mod rooms;
mod sealed;
#[cfg(test)]
mod tests;
mod vault;

pub(crate) use dice::Dice;
pub use family::Family;

use crate::Error;
use crate::maze::Draft;

/// The default legend has a letter for each.
const MOST_KEYS: usize = 26;
/// Attempts stop once they have drawn about this many cells. Only cramped mazes need many.
const CELLS_FOR_ATTEMPTS: usize = 1 << 23;

/// Makes a maze of `[rows, columns]` with that many kinds of key, as text with its header.
///
/// The same arguments give the same bytes on every platform and in every later release.
///
/// ```
/// use keymaze::{Family, Level, Limits, Maze, fewest_steps, generate};
/// let text = generate(Family::Rooms, [20, 30], 3, 7)?;
/// assert!(text.starts_with("20 30\n"));
/// let level = Level::from(text.parse::<Maze>()?);
/// assert!(fewest_steps(&level, &Limits::new()).solved().is_some());
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// If there are over 26 keys or 2^28 cells, or the size cannot hold that family with that many
/// keys. The error's help says what to change.
pub fn generate(family: Family, size: [usize; 2], keys: usize, seed: u64) -> Result<String, Error> {
    if keys > MOST_KEYS {
        return Err(Error::new(format!("{keys} keys are more than there are letters"))
            .with_help(format!("ask for at most {MOST_KEYS} keys")));
    }
    let (recipe, [rows, columns]) = (family.recipe(keys), size);
    if keys < recipe.fewest_keys {
        return Err(
            Error::new(format!("a {family} needs a key")).with_help("ask for 1 key or more")
        );
    }
    Draft::check_size(rows, columns)?;

    let request = format!("a {family} with {keys} key{}", if keys == 1 { "" } else { "s" });
    let easiest = family.recipe(recipe.fewest_keys);
    let fewer_fit = keys > recipe.fewest_keys && easiest.orient(size).is_some();
    let or_fewer = if fewer_fit { ", or for fewer keys" } else { "" };
    let Some(drawn_size) = recipe.orient(size) else {
        let [rows_needed, columns_needed] = recipe.smallest;
        return Err(Error::new(format!("{rows}x{columns} is too small for {request}"))
            .with_help(format!("ask for at least {rows_needed}x{columns_needed}{or_fewer}")));
    };

    let mut dice = Dice::new(seed);
    let attempts = (CELLS_FOR_ATTEMPTS / (rows * columns)).clamp(16, 4096);
    match (0..attempts).find_map(|_| (recipe.draw)(drawn_size, keys, &mut dice)) {
        Some(canvas) if drawn_size == size => Ok(canvas.to_text()),
        Some(canvas) => Ok(canvas.transposed().to_text()),
        None => Err(Error::new(format!("{rows}x{columns} is too cramped for {request}"))
            .with_help(format!("ask for a larger size{or_fewer}"))),
    }
}
