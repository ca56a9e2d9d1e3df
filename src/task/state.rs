//! A moment of play, packed into a few words so that a search can store it as it is.

/// All that play changes. Only the task that made it knows where in it each [`Field`] lies.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State(Vec<u64>);

/// A number within a state. The default one has no room, and so is always 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    mask: u64,
    word: u32,
    shift: u32,
}

/// Hands out the fields of a new state.
#[derive(Default)]
pub(super) struct Packer {
    pub state: State,
    bits: usize,
}

impl Packer {
    /// Room for a number up to `most`, which starts at 0.
    pub fn field(&mut self, most: u64) -> Field {
        let Some(width) = most.checked_ilog2().map(|log| log as usize + 1) else {
            return Field::default();
        };
        if self.bits % 64 + width > 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let (word, shift) = ((self.bits / 64) as u32, (self.bits % 64) as u32);
        self.bits += width;
        self.state.0.resize(self.bits.div_ceil(64), 0);
        Field { mask: u64::MAX >> (64 - width), word, shift }
    }

    /// Room for a row of flags. [`Field::flag`] picks one.
    pub fn flags(&mut self, count: usize) -> Field {
        let first = self.field(1);
        self.bits += count - 1;
        self.state.0.resize(self.bits.div_ceil(64), 0);
        first
    }
}

impl Field {
    #[inline]
    pub fn flag(self, index: usize) -> Self {
        let bit = self.shift as usize + index;
        Self { word: self.word + (bit / 64) as u32, shift: (bit % 64) as u32, ..self }
    }

    /// Its value in a state that is stored as bare words.
    #[inline]
    pub fn read(self, words: &[u64]) -> u64 {
        words[self.word as usize] >> self.shift & self.mask
    }

    /// Calls `visit` with the index of each flag that is set, in a row of so many.
    #[inline]
    pub fn for_each_flag(self, state: &State, count: usize, mut visit: impl FnMut(usize)) {
        let (shift, mut mask) = (self.shift as usize, u64::MAX << self.shift);
        let row = &state.0[self.word as usize..][..(shift + count).div_ceil(64)];
        for (at, word) in row.iter().enumerate() {
            let flags = super::bits(word & std::mem::replace(&mut mask, u64::MAX));
            flags
                .map(|bit| 64 * at + bit - shift)
                .take_while(|&it| it < count)
                .for_each(&mut visit);
        }
    }

    pub fn exists(self) -> bool {
        self.mask != 0
    }
}

impl State {
    #[inline]
    pub fn get(&self, field: Field) -> u64 {
        field.read(&self.0)
    }

    #[inline]
    pub fn has(&self, flag: Field) -> bool {
        self.get(flag) != 0
    }

    #[inline]
    pub fn set(&mut self, field: Field, value: u64) {
        let word = &mut self.0[field.word as usize];
        *word = *word & !(field.mask << field.shift) | (value & field.mask) << field.shift;
    }

    #[inline]
    pub fn add(&mut self, field: Field, more: u64) {
        self.set(field, self.get(field).wrapping_add(more));
    }
}

/// By hand, so that `clone_from` allocates nothing.
impl Clone for State {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }
}

impl AsRef<[u64]> for State {
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl AsMut<[u64]> for State {
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
