//! One side's picked entries of one column, and the pages that they become.

use std::iter::once;

use arrow_buffer::BooleanBuffer;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::plain::{Plain, Values};
use super::{DAMAGED, hybrid};
use crate::error::Cause;
use crate::format::Compression;
use crate::parquet::{Codec, Column};

/// A page takes the entries of further source pages until it has this many, or this many bytes.
const PAGE_ENTRIES: usize = 32 << 10;
const PAGE_BYTES: usize = 512 << 10;

/// The source's.
pub struct Dictionary<'a> {
    pub values: Values<'a>,
    pub count: usize,
}

#[derive(Default)]
pub struct Draft {
    pages: Vec<DraftPage>,
}

#[derive(Default)]
pub struct DraftPage {
    is_plain: bool,
    pub entries: usize,
    /// How many of the entries have one.
    pub values: usize,
    pub repetitions: Vec<u32>,
    pub definitions: Vec<u32>,
    /// Into the source's dictionary.
    pub indices: Vec<u32>,
    pub plain: Vec<u8>,
}

impl Draft {
    /// The page that takes more plain values, or else more indices.
    pub fn page(&mut self, is_plain: bool) -> &mut DraftPage {
        let has_room = |page: &DraftPage| {
            page.is_plain == is_plain
                && page.entries < PAGE_ENTRIES
                && page.plain.len() < PAGE_BYTES
        };
        if !self.pages.last().is_some_and(has_room) {
            self.pages.push(DraftPage { is_plain, ..DraftPage::default() });
        }
        self.pages.last_mut().expect("one has been added")
    }

    pub fn finish(
        mut self,
        source: &Dictionary,
        plain: Plain,
        leaf: &ColumnDescPtr,
        codec: Codec,
        rows: usize,
    ) -> Result<Column, Cause> {
        let (dictionary, count) = self.own_dictionary(source).ok_or(DAMAGED)?;
        let entries: usize = self.pages.iter().map(|page| page.entries).sum();
        let nulls = entries - self.pages.iter().map(|page| page.values).sum::<usize>();
        let values: Vec<&[u8]> = once(&dictionary)
            .chain(self.pages.iter().map(|it| &it.plain))
            .map(Vec::as_slice)
            .collect();
        let statistics = plain.statistics(&values, nulls as u64, self.nans(plain, &dictionary));

        let mut sink = TrackedWrite::new(Vec::new());
        let (mut writer, mut unpacked_bytes) = (SerializedPageWriter::new(&mut sink), 0);
        let mut write = |page: Page, bytes: usize| {
            let written = writer.write_page(CompressedPage::new(page, bytes))?;
            unpacked_bytes += written.uncompressed_size as i64;
            Ok::<_, Cause>(written.bytes_written as i64)
        };
        let mut dictionary_bytes = None;
        if count > 0 {
            let (bytes, buf) = (dictionary.len(), compress(codec, dictionary)?.into());
            let page = Page::DictionaryPage {
                buf,
                num_values: count,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            };
            dictionary_bytes = Some(write(page, bytes)?);
        }
        for page in self.pages {
            let has_indices = !page.is_plain && count > 0;
            let num_values = u32::try_from(page.entries)?;
            let body = page.encode(leaf, has_indices.then(|| hybrid::width_of(count - 1).max(1)));
            let bytes = body.len();
            let page = Page::DataPage {
                buf: compress(codec, body)?.into(),
                num_values,
                encoding: if has_indices { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN },
                def_level_encoding: Encoding::RLE,
                rep_level_encoding: Encoding::RLE,
                statistics: None,
            };
            write(page, bytes)?;
        }

        let pages = sink.into_inner()?;
        let encodings = [Encoding::PLAIN, Encoding::RLE].into_iter();
        let metadata = ColumnChunkMetaData::builder(leaf.clone())
            .set_compression(codec)
            .set_encodings(
                encodings.chain(dictionary_bytes.map(|_| Encoding::RLE_DICTIONARY)).collect(),
            )
            .set_num_values(entries as i64)
            .set_total_compressed_size(pages.len() as i64)
            .set_total_uncompressed_size(unpacked_bytes)
            .set_dictionary_page_offset(dictionary_bytes.map(|_| 0))
            .set_data_page_offset(dictionary_bytes.unwrap_or(0))
            .set_statistics(statistics)
            .build()?;
        let (bytes_written, rows_written) = (pages.len() as u64, rows as u64);
        let (bloom_filter, column_index, offset_index) = (None, None, None);
        let closed = ColumnCloseResult {
            bytes_written,
            rows_written,
            metadata,
            bloom_filter,
            column_index,
            offset_index,
        };
        Ok(Column::Copied(pages.into(), closed))
    }

    /// The source's values that this side uses, in their order, so that it holds none of another
    /// side's. The indices are changed to fit. `None` if one is out of range.
    fn own_dictionary(&mut self, source: &Dictionary) -> Option<(Vec<u8>, u32)> {
        let mut is_used = vec![false; source.count];
        for &index in self.pages.iter().flat_map(|page| &page.indices) {
            *is_used.get_mut(index as usize)? = true;
        }
        let used: Vec<u32> = BooleanBuffer::collect_bool(source.count, |index| is_used[index])
            .set_indices_u32()
            .collect();
        if used.len() < source.count {
            let mut renumbered = vec![0; source.count];
            used.iter().zip(0..).for_each(|(&old, new)| renumbered[old as usize] = new);
            for page in &mut self.pages {
                page.indices.iter_mut().for_each(|index| *index = renumbered[*index as usize]);
            }
        }
        let mut values = Vec::new();
        source.values.pick(&used, 0, &mut values);
        Some((values, used.len() as u32))
    }

    fn nans(&self, plain: Plain, dictionary: &[u8]) -> u64 {
        let is_nan = Some(plain.nans(dictionary)).filter(|is_nan| is_nan.contains(&true));
        let in_page = |page: &DraftPage| {
            let named =
                |is_nan: &Vec<bool>| page.indices.iter().filter(|it| is_nan[**it as usize]).count();
            is_nan.as_ref().map_or(0, named)
                + plain.nans(&page.plain).iter().filter(|it| **it).count()
        };
        self.pages.iter().map(in_page).sum::<usize>() as u64
    }
}

impl DraftPage {
    /// As a data page of the first version, which every reader knows.
    fn encode(self, leaf: &ColumnDescPtr, index_width: Option<usize>) -> Vec<u8> {
        let mut body = Vec::new();
        for (levels, largest) in
            [(self.repetitions, leaf.max_rep_level()), (self.definitions, leaf.max_def_level())]
        {
            if largest > 0 {
                let mut encoded = Vec::new();
                hybrid::encode(&levels, hybrid::width_of(largest as u32), &mut encoded);
                body.extend((encoded.len() as u32).to_le_bytes());
                body.extend(encoded);
            }
        }
        match index_width {
            Some(width) => {
                body.push(width as u8);
                hybrid::encode(&self.indices, width, &mut body);
            }
            None if body.is_empty() => return self.plain,
            None => body.extend(self.plain),
        }
        body
    }
}

pub fn can_compress(codec: Codec) -> bool {
    matches!(codec, Codec::UNCOMPRESSED | Codec::SNAPPY | Codec::GZIP(_) | Codec::ZSTD(_))
}

fn compress(codec: Codec, bytes: Vec<u8>) -> Result<Vec<u8>, Cause> {
    Ok(match codec {
        Codec::SNAPPY => snap::raw::Encoder::new().compress_vec(&bytes)?,
        Codec::GZIP(_) => Compression::Gzip.pack(&bytes)?,
        Codec::ZSTD(_) => Compression::Zstd.pack(&bytes)?,
        _ => bytes,
    })
}
