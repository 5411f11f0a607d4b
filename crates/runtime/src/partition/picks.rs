//! A side's rows as lists, which are worked out once and then serve every column.

use std::cell::OnceCell;
use std::ops::Range;

use arrow_array::BooleanArray;
use arrow_buffer::BooleanBuffer;
use arrow_select::filter::{FilterBuilder, FilterPredicate};

/// Few enough rows for a block of any column to stay in cache until the last side has had it.
pub const BLOCK_ROWS: usize = 2048;

/// From this average length on, copying runs beats copying rows.
const LONG_RUN: usize = 24;

pub struct Picks {
    pub count: usize,
    mask: BooleanBuffer,
    /// Row numbers within their block.
    numbers: Vec<u16>,
    blocks: Vec<Block>,
    predicate: OnceCell<FilterPredicate>,
}

enum Block {
    Rows(Range<usize>),
    /// The start and the end of each run.
    Runs(Range<usize>),
}

/// Collects one side of one column.
pub trait Gather {
    /// Each of `rows` counts from `base`, and is below [`BLOCK_ROWS`].
    fn rows(&mut self, base: usize, rows: &[u16]);

    fn run(&mut self, rows: Range<usize>);
}

/// Fills a gatherer for each side, block by block.
pub fn gather<G: Gather>(sides: &[Picks], start: impl Fn(&Picks) -> G) -> Vec<G> {
    let mut gatherers: Vec<G> = sides.iter().map(start).collect();
    for block in 0..sides.first().map_or(0, |side| side.blocks.len()) {
        let base = block * BLOCK_ROWS;
        for (side, gatherer) in sides.iter().zip(&mut gatherers) {
            match &side.blocks[block] {
                Block::Rows(range) => gatherer.rows(base, &side.numbers[range.clone()]),
                Block::Runs(range) => {
                    for &[start, end] in side.numbers[range.clone()].as_chunks().0 {
                        gatherer.run(base + usize::from(start)..base + usize::from(end));
                    }
                }
            }
        }
    }
    gatherers
}

impl Picks {
    pub fn new(mask: &BooleanBuffer, count: usize) -> Self {
        let chunks = mask.bit_chunks();
        let words: Vec<u64> = chunks.iter_padded().take(mask.len().div_ceil(64)).collect();
        let mut numbers = Vec::with_capacity(count + 64);
        let blocks = words.chunks(BLOCK_ROWS / 64).map(|it| list_block(it, &mut numbers)).collect();
        Self { count, mask: mask.clone(), numbers, blocks, predicate: OnceCell::new() }
    }

    /// The same rows, for Arrow's own kernel.
    pub fn predicate(&self) -> &FilterPredicate {
        let mask = || BooleanArray::new(self.mask.clone(), None);
        self.predicate.get_or_init(|| FilterBuilder::new(&mask()).optimize().build())
    }
}

fn list_block(words: &[u64], numbers: &mut Vec<u16>) -> Block {
    let before = || std::iter::once(0).chain(words.iter().map(|word| word >> 63));
    let edges = || words.iter().zip(before()).map(|(word, before)| word ^ (word << 1 | before));
    let rows: u32 = words.iter().map(|word| word.count_ones()).sum();
    let runs = edges().map(u64::count_ones).sum::<u32>().div_ceil(2);
    let start = numbers.len();
    if rows as usize <= runs as usize * LONG_RUN {
        list_bits(words.iter().copied(), numbers);
        return Block::Rows(start..numbers.len());
    }
    list_bits(edges(), numbers);
    if (numbers.len() - start) % 2 == 1 {
        numbers.push(words.len() as u16 * 64);
    }
    Block::Runs(start..numbers.len())
}

fn list_bits(words: impl Iterator<Item = u64>, numbers: &mut Vec<u16>) {
    for (index, mut word) in words.enumerate() {
        numbers.extend((0..word.count_ones()).map(|_| {
            let bit = word.trailing_zeros();
            word &= word.wrapping_sub(1);
            index as u16 * 64 + bit as u16
        }));
    }
}
