//! Exhaustive search for a level with a few consumable keys and doors, as a good competitor would
//! write it: one dense table over (keys taken and doors open, cell), one search forwards and one
//! backwards, and no hashing or allocation for a state.

/// The steps of a shortest winning and a shortest losing route, and the required kinds as bits.
pub type Facts = (Option<u64>, Option<u64>, u32);

const UNSEEN: u16 = 0;
/// Set on the steps to a state that can be won.
const WINNABLE: u16 = 1 << 15;

/// A level with a wall all round it.
struct Level<'a> {
    tiles: &'a [u8],
    stride: usize,
    /// By cell: the bit of its key or door, or 0.
    bits: Vec<u16>,
    /// By kind: the bits of its keys, and of its doors.
    kinds: [(u16, u16); 26],
    masks: usize,
}

impl Level<'_> {
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
    }

    /// Each state's steps from the start plus one, and the states in that order.
    fn forwards(&self, shut: u8) -> (Vec<u16>, Vec<(u16, u16)>) {
        let cells = self.tiles.len();
        let start = self.tiles.iter().position(|&tile| tile == b'0').expect("a start");
        let (mut steps, mut queue) =
            (vec![UNSEEN; self.masks * cells], Vec::with_capacity(1 << 12));
        steps[start] = 1;
        queue.push((0, start as u16));
        let mut head = 0;
        while let Some(&(mask, cell)) = queue.get(head) {
            head += 1;
            let cell = usize::from(cell);
            if self.tiles[cell] == b'1' {
                continue;
            }
            let next_steps = steps[usize::from(mask) * cells + cell] + 1;
            for next in self.neighbours(cell) {
                let tile = self.tiles[next];
                if tile == b'#' || tile == shut {
                    continue;
                }
                if tile.is_ascii_uppercase() && mask & self.bits[next] == 0 {
                    let (keys, doors) = self.kinds[usize::from(tile - b'A')];
                    if (mask & keys).count_ones() == (mask & doors).count_ones() {
                        continue;
                    }
                }
                let mask = mask | self.bits[next];
                let state = &mut steps[usize::from(mask) * cells + next];
                if *state == UNSEEN {
                    *state = next_steps;
                    queue.push((mask, next as u16));
                }
            }
        }
        (steps, queue)
    }

    fn is_won(&self, state: &(u16, u16)) -> bool {
        self.tiles[usize::from(state.1)] == b'1'
    }
}

pub fn check(text: &str) -> Facts {
    let (tiles, stride) = (text.as_bytes(), text.find('\n').expect("a row") + 1);
    let mut level =
        Level { tiles, stride, bits: vec![0; tiles.len()], kinds: [(0, 0); 26], masks: 1 };
    for (cell, &tile) in tiles.iter().enumerate().filter(|cell| cell.1.is_ascii_alphabetic()) {
        let kind = &mut level.kinds[usize::from(tile.to_ascii_lowercase() - b'a')];
        level.bits[cell] = level.masks as u16;
        *(if tile.is_ascii_lowercase() { &mut kind.0 } else { &mut kind.1 }) |= level.masks as u16;
        level.masks *= 2;
    }
    let index = |(mask, cell): (u16, u16)| usize::from(mask) * tiles.len() + usize::from(cell);
    let (mut steps, states) = level.forwards(0);
    let mut pending: Vec<_> = states.iter().copied().filter(|state| level.is_won(state)).collect();
    let Some(win) = pending.first().map(|&state| steps[index(state)] - 1) else {
        return (None, None, 0);
    };
    pending.iter().for_each(|&state| steps[index(state)] |= WINNABLE);
    while let Some((mask, cell)) = pending.pop() {
        let bit = level.bits[usize::from(cell)];
        let could_enter = |before: u16| match tiles[usize::from(cell)] {
            door @ b'A'..=b'Z' => {
                let (keys, doors) = level.kinds[usize::from(door - b'A')];
                (before & keys).count_ones() > (before & doors).count_ones()
            }
            _ => true,
        };
        let masks = [mask, mask & !bit];
        for &mask in &masks[..1 + usize::from(bit != 0 && could_enter(masks[1]))] {
            for before in level.neighbours(usize::from(cell)).map(|cell| (mask, cell as u16)) {
                let steps = &mut steps[index(before)];
                if (1..WINNABLE).contains(steps) {
                    *steps |= WINNABLE;
                    pending.push(before);
                }
            }
        }
    }
    let loss = states.iter().map(|&state| steps[index(state)]).find(|&steps| steps < WINNABLE);
    let is_required = |&kind: &u8| {
        level.kinds[usize::from(kind)].1 != 0
            && !level.forwards(b'A' + kind).1.iter().any(|state| level.is_won(state))
    };
    let required = (0..26).filter(is_required).map(|kind| 1 << kind).sum();
    (Some(win.into()), loss.map(|steps| u64::from(steps) - 1), required)
}
