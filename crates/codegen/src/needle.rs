//! A pattern as the vector compares that find it, the most telling first.

use rowsplit_javalib::text::{ByteClass, BytePattern};

/// The widest pattern that a search looks for.
pub const NEEDLE_BYTES: usize = 64;

/// The bytes of English and its neighbours, from the most frequent.
const FREQUENT: &[u8] = b" etaoinsrlhdcum0pfg1y2bw";

#[derive(Clone, Debug)]
pub struct Needle {
    /// From 1 to `NEEDLE_BYTES` classes. `Whole` counts as `Start`.
    pub pattern: BytePattern,
    pub probes: Vec<Probe>,
}

/// A test of the byte that lies `offset` after a pattern's start.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub offset: u8,
    pub test: ByteTest,
}

/// Each table fills a vector.
#[derive(Clone, Copy, Debug)]
pub enum ByteTest {
    Masked {
        mask: [u8; 16],
        wanted: [u8; 16],
    },
    /// For each low half of an ASCII byte, a bit for each high half. The bytes that are listed
    /// either pass or are the only ones to fail.
    Listed {
        halves: [u8; 16],
        pass: bool,
    },
}

impl Needle {
    pub(crate) fn new(pattern: BytePattern) -> Self {
        let mut classes: Vec<(u8, ByteClass)> =
            (0..).zip(pattern.classes.iter().copied()).collect();
        classes.retain(|(_, class)| *class != ByteClass::ANY);
        classes.sort_by_cached_key(|(_, class)| {
            let ascii = class.ascii();
            let weights =
                FREQUENT.iter().rev().zip(1..).filter(|(byte, _)| ascii >> **byte & 1 == 1);
            class.count() + weights.map(|(_, weight)| weight).sum::<u32>()
        });
        let probes = classes.into_iter().map(|(offset, class)| Probe { offset, test: test(class) });
        Self { probes: probes.collect(), pattern }
    }
}

fn test(class: ByteClass) -> ByteTest {
    match class {
        ByteClass::Masked { mask, wanted } => {
            ByteTest::Masked { mask: [mask; 16], wanted: [wanted; 16] }
        }
        ByteClass::Set { ascii, others } => {
            let listed = if others { !ascii } else { ascii };
            let high_halves = |low: usize| {
                (0..8)
                    .fold(0, |bits, high| bits | ((listed >> (16 * high + low)) as u8 & 1) << high)
            };
            ByteTest::Listed { halves: std::array::from_fn(high_halves), pass: !others }
        }
    }
}
