//! Where each floor lies in the one grid of a joined level.
//!
//! The levels of a world keep their places in it. Each such world, and each other map, goes
//! below the last, with a row between them that nothing can cross.

use rustc_hash::FxHashMap;

use super::files::check_size;
use super::shape::Spot;
use crate::{Error, Position};

/// A floor's size and, if it has a place in a world, that plane and its top left cell there.
pub(super) type Plot<'a> = ([usize; 2], Option<(&'a str, Spot)>);

/// The top left cell of each floor.
pub(super) fn arrange(plots: &[Plot]) -> Result<Vec<Position>, Error> {
    let mut planes = FxHashMap::<_, Vec<usize>>::default();
    for (floor, plot) in plots.iter().enumerate() {
        planes.entry(plot.1.map(|world| world.0).ok_or(floor)).or_default().push(floor);
    }
    let mut planes = Vec::from_iter(planes.into_values());
    planes.sort();

    let corner = |floor: usize| plots[floor].1.map_or([0; 2], |world| world.1);
    let (mut corners, mut size) = (vec![[0; 2]; plots.len()], [0; 2]);
    for floors in planes {
        let least = [0, 1].map(|axis| floors.iter().map(|&floor| corner(floor)[axis]).min());
        let top = [size[0] + usize::from(size[0] > 0), 0];
        for floor in floors {
            for axis in [0, 1] {
                let within = corner(floor)[axis].abs_diff(least[axis].unwrap_or(0)) as usize;
                corners[floor][axis] = top[axis].saturating_add(within);
                size[axis] =
                    size[axis].max(corners[floor][axis].saturating_add(plots[floor].0[axis]));
            }
            check_size(size).map_err(|message| Error::new(format!("when joined, {message}")))?;
        }
    }
    Ok(corners)
}
