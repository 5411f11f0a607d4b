//! No kernel reads outside a buffer: here each one touches a page that cannot be read.

#![cfg(unix)]
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::Arc;

use arrow_array::{RecordBatch, make_array};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow_data::ArrayData;
use rowsplit::Options;
use rowsplit_tests::differential::check;
use rowsplit_tests::random::{self, Dice};
use rowsplit_tests::{batch, outcomes};

/// At least a page on every system.
const GUARD: usize = 64 << 10;

#[derive(Clone, Copy)]
enum Touching {
    Start,
    End,
}

struct Mapping {
    address: usize,
    length: usize,
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the last buffer that points into the mapping is gone.
        unsafe { libc::munmap(self.address as *mut _, self.length) };
    }
}

fn guarded(bytes: &[u8], touching: Touching) -> Buffer {
    let room = bytes.len().max(1).next_multiple_of(GUARD);
    let length = room + 2 * GUARD;
    let skipped = match touching {
        Touching::Start => 0,
        Touching::End => room - bytes.len(),
    };
    // SAFETY: the copy lies within the readable middle of a new mapping, which the buffer owns.
    unsafe {
        let mapping = libc::mmap(
            std::ptr::null_mut(),
            length,
            libc::PROT_NONE,
            libc::MAP_PRIVATE | libc::MAP_ANON,
            -1,
            0,
        );
        assert_ne!(mapping, libc::MAP_FAILED);
        assert_eq!(libc::mprotect(mapping.add(GUARD), room, libc::PROT_READ | libc::PROT_WRITE), 0);
        let start = mapping.cast::<u8>().add(GUARD + skipped);
        start.copy_from(bytes.as_ptr(), bytes.len());
        let owner = Arc::new(Mapping { address: mapping as usize, length });
        Buffer::from_custom_allocation(NonNull::new_unchecked(start), bytes.len(), owner)
    }
}

fn guarded_data(data: ArrayData, touching: Touching) -> ArrayData {
    let buffers = data.buffers().iter().map(|it| guarded(it, touching)).collect();
    let children = data.child_data().iter().map(|it| guarded_data(it.clone(), touching)).collect();
    let nulls = data.nulls().map(|it| {
        let bytes = &it.buffer()[..(it.offset() + it.len()).div_ceil(8)];
        NullBuffer::new(BooleanBuffer::new(guarded(bytes, touching), it.offset(), it.len()))
    });
    data.into_builder().buffers(buffers).child_data(children).nulls(nulls).build().unwrap()
}

fn guarded_batch(batch: &RecordBatch, touching: Touching) -> RecordBatch {
    let columns = batch.columns().iter().map(|it| make_array(guarded_data(it.to_data(), touching)));
    RecordBatch::try_new(batch.schema(), columns.collect()).unwrap()
}

#[test]
fn random_conditions_stay_inside_their_buffers() {
    for seed in 0..400 {
        let dice = &mut Dice::seeded(1 << 32 | seed);
        let touching = dice.pick(&[Touching::Start, Touching::End, Touching::End]);
        check(
            &random::condition(dice),
            &guarded_batch(&random::batch(dice), touching),
            &Options::default(),
        );
    }
}

#[test]
fn short_text_at_the_end_of_its_buffer() {
    for (rows, empty) in [(1, 0), (64, 0), (65, 0), (64, 64), (3, 300), (0, 130)] {
        let texts = std::iter::repeat_n("a", rows).chain(std::iter::repeat_n("", empty));
        let batch = guarded_batch(
            &batch!("name": arrow_array::StringArray::from_iter_values(texts)),
            Touching::End,
        );
        for condition in [
            "name.equals(\"a\")",
            "name.startsWith(\"a\")",
            "name.endsWith(\"a\")",
            "name.contains(\"a\")",
        ] {
            assert_eq!(
                outcomes(condition, &batch),
                "T".repeat(rows) + &"F".repeat(empty),
                "{condition}"
            );
        }
    }
}
