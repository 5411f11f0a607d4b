//! Parquet's plain encoding: values of one width, or each after its length.

use std::cmp::Ordering;

use parquet::basic::{SortOrder, Type};
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::file::statistics::{Statistics, ValueStatistics};
use parquet::schema::types::ColumnDescriptor;

const LENGTH_BYTES: usize = 4;

/// Longer bounds are left out of the statistics, which are all in the footer.
const LONGEST_BOUND: usize = 1024;

/// A physical type, with the order of its statistics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plain {
    /// Flipping the bits of `flip` makes its order that of signed numbers.
    Int32 {
        flip: i32,
    },
    Int64 {
        flip: i64,
    },
    Float,
    Double,
    Bytes,
    /// A signed one is a big-endian decimal.
    Fixed {
        width: usize,
        is_signed: bool,
    },
}

impl Plain {
    /// `None` for the rarer types.
    pub fn of(leaf: &ColumnDescriptor) -> Option<Self> {
        let width = usize::try_from(leaf.type_length()).ok().filter(|width| *width > 0);
        Some(match (leaf.physical_type(), leaf.sort_order()) {
            (Type::INT32, SortOrder::SIGNED) => Self::Int32 { flip: 0 },
            (Type::INT32, SortOrder::UNSIGNED) => Self::Int32 { flip: i32::MIN },
            (Type::INT64, SortOrder::SIGNED) => Self::Int64 { flip: 0 },
            (Type::INT64, SortOrder::UNSIGNED) => Self::Int64 { flip: i64::MIN },
            (Type::FLOAT, _) => Self::Float,
            (Type::DOUBLE, _) => Self::Double,
            (Type::BYTE_ARRAY, SortOrder::UNSIGNED) => Self::Bytes,
            (Type::FIXED_LEN_BYTE_ARRAY, order @ (SortOrder::SIGNED | SortOrder::UNSIGNED)) => {
                Self::Fixed { width: width?, is_signed: order == SortOrder::SIGNED }
            }
            _ => return None,
        })
    }

    fn width(self) -> Option<usize> {
        match self {
            Self::Int32 { .. } | Self::Float => Some(4),
            Self::Int64 { .. } | Self::Double => Some(8),
            Self::Fixed { width, .. } => Some(width),
            Self::Bytes => None,
        }
    }

    /// Of the values in `pages`, which are whole. `nans` counts those among the column's rows.
    pub fn statistics(self, pages: &[&[u8]], nulls: u64, nans: u64) -> Statistics {
        fn of<T>(ends: Option<(T, T)>, nulls: u64) -> ValueStatistics<T> {
            let (least, most) = ends.unzip();
            ValueStatistics::new(least, most, None, Some(nulls), false)
        }
        fn numbers<'a, const N: usize, T: 'a>(
            pages: &'a [&[u8]],
            read: impl Fn([u8; N]) -> T + 'a,
        ) -> impl Iterator<Item = T> {
            pages.iter().flat_map(|page| page.as_chunks().0).map(move |bytes| read(*bytes))
        }
        let owned = |ends: Option<(&[u8], &[u8])>| {
            let short = ends.filter(|(least, most)| least.len().max(most.len()) <= LONGEST_BOUND);
            short.map(|(least, most)| {
                (ByteArray::from(least.to_vec()), ByteArray::from(most.to_vec()))
            })
        };
        match self {
            Self::Int32 { flip } => {
                let ends = ends(numbers(pages, |it| i32::from_le_bytes(it) ^ flip), Ord::cmp);
                let ends = ends.map(|(least, most)| (least ^ flip, most ^ flip));
                Statistics::Int32(of(ends, nulls).with_backwards_compatible_min_max(flip == 0))
            }
            Self::Int64 { flip } => {
                let ends = ends(numbers(pages, |it| i64::from_le_bytes(it) ^ flip), Ord::cmp);
                let ends = ends.map(|(least, most)| (least ^ flip, most ^ flip));
                Statistics::Int64(of(ends, nulls).with_backwards_compatible_min_max(flip == 0))
            }
            Self::Float => {
                let numbers = numbers(pages, f32::from_le_bytes).filter(|it| !it.is_nan());
                Statistics::Float(
                    of(ends(numbers, f32::total_cmp), nulls).with_nan_count(Some(nans)),
                )
            }
            Self::Double => {
                let numbers = numbers(pages, f64::from_le_bytes).filter(|it| !it.is_nan());
                Statistics::Double(
                    of(ends(numbers, f64::total_cmp), nulls).with_nan_count(Some(nans)),
                )
            }
            Self::Bytes => {
                let values = pages.iter().flat_map(|page| with_lengths(page));
                // The first bytes nearly always decide, and need no call.
                let order = |one: &&[u8], other: &&[u8]| {
                    one.first().cmp(&other.first()).then_with(|| one.cmp(other))
                };
                Statistics::ByteArray(of(owned(ends(values, order)), nulls))
            }
            Self::Fixed { width, is_signed } => {
                let key = |value: &[u8]| value[0] ^ (u8::from(is_signed) << 7);
                let order = |one: &&[u8], other: &&[u8]| {
                    key(one).cmp(&key(other)).then_with(|| one.cmp(other))
                };
                let ends =
                    owned(ends(pages.iter().flat_map(|page| page.chunks_exact(width)), order));
                let ends = ends.map(|(least, most)| (FixedLenByteArray::from(least), most.into()));
                Statistics::FixedLenByteArray(of(ends, nulls))
            }
        }
    }

    /// For each of these values, whether it is NaN. Nothing, unless they are floats.
    pub fn nans(self, values: &[u8]) -> Vec<bool> {
        match self {
            Self::Float => {
                values.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it).is_nan()).collect()
            }
            Self::Double => {
                values.as_chunks().0.iter().map(|it| f64::from_le_bytes(*it).is_nan()).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn ends<T: Copy>(
    mut values: impl Iterator<Item = T>,
    order: impl Fn(&T, &T) -> Ordering,
) -> Option<(T, T)> {
    let first = values.next()?;
    Some(values.fold((first, first), |(least, most), value| {
        let least = if order(&value, &least).is_lt() { value } else { least };
        (least, if order(&value, &most).is_gt() { value } else { most })
    }))
}

fn with_lengths(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk::<LENGTH_BYTES>()?;
        let value;
        (value, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(value)
    })
}

/// The values of one page, any of which can be copied.
pub struct Values<'a> {
    bytes: &'a [u8],
    width: Option<usize>,
    /// Where each value of no fixed width starts, and where the last one ends.
    starts: Vec<u32>,
}

impl<'a> Values<'a> {
    /// `None` if there are fewer than `count`.
    pub fn new(plain: Plain, bytes: &'a [u8], count: usize) -> Option<Self> {
        let width = plain.width();
        if count.checked_mul(width.unwrap_or(LENGTH_BYTES))? > bytes.len() {
            return None;
        }
        let mut starts = Vec::new();
        if width.is_none() {
            let mut end = 0;
            starts.reserve(count + 1);
            starts.push(0);
            starts.extend(with_lengths(bytes).take(count).map(|value| {
                end += (LENGTH_BYTES + value.len()) as u32;
                end
            }));
            starts.get(count)?;
        }
        Some(Self { bytes, width, starts })
    }

    /// Appends the values at `places`, which count from `base` and are below the count.
    pub fn pick(&self, places: &[u32], base: u32, out: &mut Vec<u8>) {
        fn fixed<const N: usize>(
            bytes: &[u8],
            places: impl ExactSizeIterator<Item = usize>,
            out: &mut Vec<u8>,
        ) {
            let values = bytes.as_chunks::<N>().0;
            out.extend(places.flat_map(|place| values[place]));
        }
        let places = places.iter().map(|place| (place - base) as usize);
        match self.width {
            Some(4) => fixed::<4>(self.bytes, places, out),
            Some(8) => fixed::<8>(self.bytes, places, out),
            Some(width) => places
                .for_each(|place| out.extend_from_slice(&self.bytes[place * width..][..width])),
            None => {
                let span =
                    |place: usize| self.starts[place] as usize..self.starts[place + 1] as usize;
                out.reserve(
                    places.clone().map(|place| span(place).len()).sum::<usize>() + SHORT_BYTES,
                );
                for span in places.map(span) {
                    // One move of a fixed size is quicker than a call; the next overwrites the excess.
                    match self.bytes[span.start..].first_chunk::<SHORT_BYTES>() {
                        Some(wide) if span.len() <= SHORT_BYTES => {
                            let end = out.len() + span.len();
                            out.extend_from_slice(wide);
                            out.truncate(end);
                        }
                        _ => out.extend_from_slice(&self.bytes[span]),
                    }
                }
            }
        }
    }
}

const SHORT_BYTES: usize = 64;
