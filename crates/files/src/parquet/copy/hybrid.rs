//! Parquet's encoding of levels and of dictionary indices: runs of one number, and packed numbers.

use std::iter::repeat_n;

/// Numbers are packed in eights.
const GROUP: usize = 8;

/// As many as a header of one byte can count.
const MOST_GROUPS: usize = 63;

/// The bits that hold any number up to this one.
pub fn width_of(largest: u32) -> usize {
    (u32::BITS - largest.leading_zeros()) as usize
}

enum Run<'a> {
    Repeated(u32),
    /// With the bytes after it, which let the last numbers be read by wide loads too.
    Packed(&'a [u8]),
}

struct Runs<'a> {
    bytes: &'a [u8],
    width: usize,
}

impl<'a> Runs<'a> {
    /// The next run, and how many numbers it has. `None` if there is none, or it is damaged.
    #[inline(always)]
    fn next(&mut self) -> Option<(Run<'a>, usize)> {
        let mut header = 0_u32;
        for shift in (0..32).step_by(7) {
            let (byte, rest) = self.bytes.split_first()?;
            (header, self.bytes) = (header | u32::from(byte & 0x7f) << shift, rest);
            if byte & 0x80 == 0 {
                break;
            }
        }
        let count = (header >> 1) as usize;
        if header & 1 == 0 {
            let (number, rest) = self.bytes.split_at_checked(self.width.div_ceil(8))?;
            self.bytes = rest;
            return Some((
                Run::Repeated(number.iter().rfold(0, |all, it| all << 8 | u32::from(*it))),
                count,
            ));
        }
        // Some writers leave out the padding of the last group.
        let (packed, length) = (self.bytes, (count * self.width).min(self.bytes.len()));
        self.bytes = &packed[length..];
        let is_whole = length == count * self.width;
        Some((Run::Packed(packed), if is_whole { count * GROUP } else { length * 8 / self.width }))
    }
}

#[inline(always)]
fn unpack(packed: &[u8], index: usize, width: usize) -> u32 {
    let (byte, shift) = (index * width / 8, index * width % 8);
    let word = match packed.get(byte..byte + 8) {
        Some(wide) => u64::from_le_bytes(wide.try_into().expect("it has eight bytes")),
        None => packed[byte..].iter().rfold(0, |all, it| all << 8 | u64::from(*it)),
    };
    (word >> shift & ((1 << width) - 1)) as u32
}

/// Appends the numbers at `places`, which ascend and count from `base`. `None` if one is missing.
pub fn pick(
    bytes: &[u8],
    width: usize,
    mut places: &[u32],
    base: u32,
    out: &mut Vec<u32>,
) -> Option<()> {
    let (mut runs, mut start) =
        (Runs { bytes, width: Some(width).filter(|it| *it <= 32)? }, base as usize);
    out.reserve(places.len());
    while let Some(&first) = places.first() {
        let (run, count) = runs.next()?;
        if (first as usize) < start + count {
            let near = &places[..count.min(places.len())];
            let within;
            (within, places) =
                places.split_at(near.partition_point(|&it| (it as usize) < start + count));
            match run {
                Run::Repeated(number) => out.extend(repeat_n(number, within.len())),
                Run::Packed(packed) => {
                    out.extend(
                        within.iter().map(|&place| unpack(packed, place as usize - start, width)),
                    );
                }
            }
        }
        start += count;
    }
    Some(())
}

/// The first `count` numbers.
pub fn decode(bytes: &[u8], width: usize, count: usize) -> Option<Vec<u32>> {
    let (mut runs, mut out) = (Runs { bytes, width }, Vec::new());
    while out.len() < count {
        let (run, length) = runs.next()?;
        let length = length.min(count - out.len());
        match run {
            Run::Repeated(number) => out.extend(repeat_n(number, length)),
            Run::Packed(packed) => {
                out.extend((0..length).map(|index| unpack(packed, index, width)))
            }
        }
    }
    Some(out)
}

/// Whether the first `count` numbers are one run of this one.
pub fn repeats(bytes: &[u8], width: usize, number: u32, count: usize) -> bool {
    let first = Runs { bytes, width }.next();
    matches!(first, Some((Run::Repeated(found), length)) if found == number && length >= count)
}

/// `width` is from 1 to 32.
pub fn encode(mut numbers: &[u32], width: usize, out: &mut Vec<u8>) {
    // A shorter run saves less than its header, and the next packed run's, cost.
    let shortest_run = GROUP.max(32 / width);
    let starts_run = |numbers: &[u32]| match numbers.get(..shortest_run) {
        Some(run @ [first, .., last]) => first == last && run.iter().all(|it| it == first),
        _ => false,
    };
    out.reserve(numbers.len() * width / 8 + numbers.len() / 256 + 64);
    while let Some(&first) = numbers.first() {
        if starts_run(numbers) {
            let count = numbers.iter().position(|it| *it != first).unwrap_or(numbers.len());
            let mut header = count << 1;
            while header >= 0x80 {
                out.push(header as u8 | 0x80);
                header >>= 7;
            }
            out.push(header as u8);
            out.extend_from_slice(&first.to_le_bytes()[..width.div_ceil(8)]);
            numbers = &numbers[count..];
            continue;
        }
        let (header_at, mut groups) = (out.len(), 0);
        out.push(0);
        while groups == 0 || groups < MOST_GROUPS && !numbers.is_empty() && !starts_run(numbers) {
            let group = match numbers.first_chunk() {
                Some(group) => *group,
                None => std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0)),
            };
            pack(group, width, out);
            (numbers, groups) = (numbers.get(GROUP..).unwrap_or_default(), groups + 1);
        }
        out[header_at] = (groups << 1 | 1) as u8;
    }
}

#[inline(always)]
fn pack(group: [u32; GROUP], width: usize, out: &mut Vec<u8>) {
    let pair = |at: usize| u64::from(group[at]) | u64::from(group[at + 1]) << width;
    let end = out.len() + width;
    if width <= 16 {
        let four = |at| u128::from(pair(at) | pair(at + 2) << (2 * width));
        out.extend_from_slice(&(four(0) | four(4) << (4 * width)).to_le_bytes());
    } else {
        let four = |at| u128::from(pair(at)) | u128::from(pair(at + 2)) << (2 * width);
        let low = four(0) | four(4).unbounded_shl(4 * width as u32);
        out.extend_from_slice(&low.to_le_bytes());
        out.extend_from_slice(&(four(4) >> (128 - 4 * width)).to_le_bytes());
    }
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back() {
        let mut random = fastrand::Rng::with_seed(6);
        for width in (1..=32).cycle().take(320) {
            let mut numbers = Vec::new();
            for _ in 0..random.usize(..300) {
                let count = if random.u8(..20) == 0 { random.usize(..100) } else { 1 };
                numbers.extend(repeat_n(random.u32(..) >> (32 - width), count));
            }
            let (mut bytes, mut picked) = (Vec::new(), Vec::new());
            encode(&numbers, width, &mut bytes);
            assert_eq!(decode(&bytes, width, numbers.len()).unwrap(), numbers);
            let places: Vec<u32> =
                (7..7 + numbers.len() as u32).filter(|_| random.bool()).collect();
            pick(&bytes, width, &places, 7, &mut picked).unwrap();
            assert!(picked.iter().eq(places.iter().map(|it| &numbers[*it as usize - 7])));
            assert_eq!(decode(&bytes, width, numbers.len() + GROUP), None);
        }
    }
}
