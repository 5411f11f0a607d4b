//! A set of whole numbers as a table of bits.

/// A table may always have this many bits, which fit the first-level cache.
const SMALL_TABLE: u64 = 1 << 18;

/// A larger one has up to this many for each member.
const BITS_A_MEMBER: u64 = 256;

const LARGEST_TABLE: u64 = 1 << 30;

pub(crate) const HASH_FACTOR: u32 = 0x9E37_79B1;

/// Its size is a power of two, so that a mask or a shift keeps any number inside it.
#[derive(Clone, Debug)]
pub(crate) struct BitTable(pub Vec<u8>);

impl BitTable {
    /// A bit for each number from the lowest member on, unless they are too far apart. The last is clear.
    pub fn of_span(sorted: &[i64]) -> Option<Self> {
        let (&lowest, &highest) = (sorted.first()?, sorted.last()?);
        let most = (BITS_A_MEMBER * sorted.len() as u64).clamp(SMALL_TABLE, LARGEST_TABLE);
        let span = Some(highest.abs_diff(lowest)).filter(|span| *span < most - 1)?;
        Some(Self::new(span + 2, sorted.iter().map(|it| it.abs_diff(lowest))))
    }

    /// A bit for each member's hash: the top bits of its low half times `HASH_FACTOR`.
    pub fn of_hashes(members: &[i64]) -> Self {
        let bits = (BITS_A_MEMBER * (members.len() as u64 + 1)).min(LARGEST_TABLE);
        let shift = 32 - bits.next_power_of_two().ilog2();
        let hash = |it: &i64| u64::from((*it as u32).wrapping_mul(HASH_FACTOR) >> shift);
        Self::new(bits, members.iter().map(hash))
    }

    pub fn last_bit(&self) -> i64 {
        8 * self.0.len() as i64 - 1
    }

    /// How far a 32-bit product is shifted to give its hash.
    pub fn hash_shift(&self) -> i64 {
        (32 - (8 * self.0.len()).ilog2()).into()
    }

    fn new(bits: u64, set: impl Iterator<Item = u64>) -> Self {
        let mut bytes = vec![0; bits.next_power_of_two().div_ceil(8) as usize];
        set.for_each(|bit| bytes[bit as usize / 8] |= 1 << (bit % 8));
        Self(bytes)
    }
}
