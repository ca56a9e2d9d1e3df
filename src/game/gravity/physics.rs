//! From a game's numbers to the steps that its player surely can make, and those that one might.
//!
//! The body is a box that is steered at will up to the run speed, and whose jump can be cut short.
//!
//! A sure flight is spelt as up, across and down. It stands for a real one that peaks in the row of
//! its steps across, and is allowed only where all that either of them passes is bare. A step might
//! be made if the longest jump lasts long enough to be that far across at that height.

use super::{Flight, Phase};

/// A fall is followed closely for so many rows below its take-off.
pub(super) const DEEP: i32 = 8;
/// Sure flights have this part less height and run speed, and the others this part more.
const MARGIN: f64 = 0.05;
const HAIR: f64 = 1e-9;

/// In cells and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physics {
    /// In pixels.
    pub cell: f64,
    pub gravity: f64,
    pub run: f64,
    /// The greatest speed of a fall.
    pub fall: f64,
    /// At most 1.
    pub width: f64,
    pub height: f64,
}

/// A legend's numbers are finite.
impl Eq for Physics {}

/// What a sure flight needs. A cell is so many rows above and columns ahead of the one that its last
/// step leaves.
#[derive(Default, PartialEq)]
pub(super) struct Sweep {
    pub bare: Vec<[i32; 2]>,
    pub ground: Option<[i32; 2]>,
}

impl Physics {
    pub fn peak(&self, speed: f64) -> f64 {
        speed * speed / (2.0 * self.gravity)
    }

    pub fn speed_for(&self, peak: f64) -> f64 {
        (2.0 * self.gravity * peak).sqrt()
    }

    fn time_to_fall(&self, depth: f64) -> f64 {
        let speed = self.speed_for(depth).min(self.fall);
        speed / self.gravity + (depth - self.peak(speed)) / speed.max(HAIR)
    }

    /// The most columns that a flight can have crossed at so many rows above its take-off. It may
    /// begin with a heel on one ledge, and end with a toe on another.
    pub fn most_across(&self, speed: f64, up: i32) -> i32 {
        let peak = (self.peak(speed) * (1.0 + MARGIN)).max(1.0);
        let time = self.speed_for(peak) / self.gravity + self.time_to_fall(peak - f64::from(up));
        (self.run * (1.0 + MARGIN) * time + 2.0) as i32
    }

    pub(super) fn might(&self, speed: f64, Flight { up, across, phase }: Flight) -> bool {
        if phase == Phase::Plunging {
            let slowest = self.speed_for(f64::from(DEEP - 1)).min(self.fall);
            return f64::from(across - 1) < self.run * (1.0 + MARGIN) / slowest + self.width / 2.0;
        }
        f64::from(up) <= self.peak(speed) * (1.0 + MARGIN) && across <= self.most_across(speed, up)
    }

    /// Each way in which a flight can surely be made.
    pub(super) fn sweeps(&self, speed: f64, Flight { up, across, phase }: Flight) -> Vec<Sweep> {
        let (most, top) = (self.peak(speed) * (1.0 - MARGIN), f64::from(up));
        let (rows, mut sweeps) = (self.height.ceil() as i32, Vec::new());
        if top > most || !matches!((phase, across), (Phase::Heading(_), _) | (Phase::Rising, 0)) {
            return sweeps;
        } else if across == 0 {
            return vec![Sweep::default()];
        }
        let time_to =
            |height: f64| (speed - self.speed_for(self.peak(speed) - height)) / self.gravity;
        let (pace, slack) = (1.0 / (self.run * (1.0 - MARGIN)), f64::from(rows) - self.height);
        // Only the highest jump needs the head to be in one more row.
        for headroom in 0..=i32::from(top + 1.0 > most) {
            let peak = most.min(top + slack + f64::from(headroom));
            let row_at = |time: f64| {
                let height = match time - time_to(peak) {
                    since @ 0.0.. => peak - self.gravity * since * since / 2.0,
                    _ => speed * time - self.gravity * time * time / 2.0,
                };
                (height + HAIR).floor() as i32
            };
            // The body waits at the edge of its column until its feet are in some row.
            for first_row in (0..=up).filter(|&row| peak > f64::from(row) + HAIR) {
                let enters = |column: i32| time_to(first_row.into()) + f64::from(column - 1) * pace;
                let is_in = |column: i32| enters(column) + self.width * pace;
                let lowest = row_at(is_in(across));
                // Ground in the last column catches it, however little of it has got there.
                for caught in [lowest].into_iter().chain(lowest + 1..=row_at(enters(across))) {
                    let mut sweep = Sweep::default();
                    for column in 0..=across {
                        let last =
                            if column + 1 >= across { caught } else { row_at(is_in(column + 1)) };
                        let low = match column {
                            0 if last >= first_row => first_row + 1,
                            0 => last,
                            _ => last.min(row_at(enters(column))),
                        };
                        // A body that keeps to the top row meets just what the steps do.
                        let is_exact = low >= up + i32::from(column == 0);
                        let bare = if is_exact { up + rows } else { low }..up + rows + headroom;
                        sweep.bare.extend(bare.map(|row| [row - up, column - across + 1]));
                    }
                    sweep.ground = (caught > lowest).then_some([caught - 1 - up, 1]);
                    if caught >= -DEEP && !sweeps.contains(&sweep) {
                        sweeps.push(sweep);
                    }
                }
            }
        }
        sweeps
    }
}
