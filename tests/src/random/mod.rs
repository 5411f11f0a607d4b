//! Random conditions and batches, from a seed or from a fuzzer's bytes.

pub mod dialects;

mod batches;
mod conditions;

pub use batches::batch;
pub use conditions::{condition, expression};

/// A source of choices. It follows its script, and then its seed.
pub struct Dice<'a> {
    script: std::slice::Iter<'a, u8>,
    random: fastrand::Rng,
}

impl<'a> Dice<'a> {
    pub fn seeded(seed: u64) -> Self {
        Self { script: [].iter(), random: fastrand::Rng::with_seed(seed) }
    }

    pub fn scripted(script: &'a [u8]) -> Self {
        Self { script: script.iter(), ..Self::seeded(script.len() as u64) }
    }

    /// A number below `bound`, which is at most 256.
    pub fn below(&mut self, bound: usize) -> usize {
        self.script
            .next()
            .map_or_else(|| self.random.usize(..bound), |byte| usize::from(*byte) % bound)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// Around each length and each kind of character at which generated code changes its ways.
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", "a", "A", " a ", "ab", "AIR", "MAIL", "mail", "TRUCK", "REG AIR", "8 bytes.", "nine byte", "exactly12byt",
    "thirteen byte", "thirteen bytE", "take back return", "TAKE BACK RETURN", "ta\u{212A}e back return", "é", "Émile",
    "straße", "a😀b", "ſ", "İ", "a\0", "42", "-7", "3.5", " \t", "aaaaaaaaaaaaaaaaaaaab", "line\nbreak",
    "a long text that ends in MAIL and goes on for more than sixty-four bytes, to be sure: AIR",
];
