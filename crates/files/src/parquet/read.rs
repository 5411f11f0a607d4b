//! Row groups, whose columns are decoded only when they are asked for.

use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, new_empty_array};
use arrow_buffer::{BooleanBuffer, BooleanBufferBuilder};
use arrow_schema::{DataType, Field, FieldRef, Schema, TimeUnit};
use bytes::Bytes;
use parquet::arrow::arrow_reader::statistics::StatisticsConverter;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder, RowSelection,
};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ProjectionMask};
use parquet::basic::{SortOrder, Type};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor};
use rowsplit::ColumnRange;

use super::{Codec, Column, Template, copy};
use crate::chunk::{Body, Purpose};
use crate::error::Cause;
use crate::input::{Content, Next, Pace, Parse, SharedFile};

/// About how much of a row group is decoded at once, by its size before compression.
const DECODED_BYTES: u64 = 64 << 20;

struct OpenFile {
    file: SharedFile,
    /// With the types that the file declares.
    declared: ArrowReaderMetadata,
    /// With the layouts that are quickest to decode and to test.
    quickest: ArrowReaderMetadata,
    /// The schema as it is written again.
    leaves: SchemaDescriptor,
}

pub struct RowGroups {
    file: Arc<OpenFile>,
    next_group: usize,
    next_row: usize,
    bytes_taken: u64,
}

/// Some or all of the rows of one.
pub struct RowGroup {
    file: Arc<OpenFile>,
    index: usize,
    rows: Range<usize>,
}

impl RowGroups {
    pub fn open(file: File) -> Result<(Self, Content), Cause> {
        let file = SharedFile::new(file)?;
        let found = ArrowReaderMetadata::load(&file, ArrowReaderOptions::new())?;
        let (metadata, stored) = (found.metadata().clone(), found.parquet_schema());
        let with_fields = |fields: Vec<FieldRef>| {
            let schema = Schema::new(fields).with_metadata(found.schema().metadata().clone());
            ArrowReaderMetadata::try_new(
                metadata.clone(),
                ArrowReaderOptions::new().with_schema(schema.into()),
            )
        };
        let mut keys = metadata.file_metadata().key_value_metadata().into_iter().flatten();
        let has_int96 = stored.columns().iter().any(|leaf| leaf.physical_type() == Type::INT96);
        let declared = if has_int96 && !keys.any(|it| it.key == ARROW_SCHEMA_META_KEY) {
            let mut leaves = stored.columns().iter();
            with_fields(
                found.schema().fields().iter().map(|it| in_microseconds(it, &mut leaves)).collect(),
            )?
        } else {
            found.clone()
        };
        let quickest = with_fields(declared.schema().fields().iter().map(quickest).collect());
        let quickest = quickest.unwrap_or_else(|_| declared.clone());

        let template = Template::of(&metadata)?;
        let chunks = metadata.row_groups().first().and_then(|group| group.columns().first());
        let codec = chunks.map_or(Codec::SNAPPY, |chunk| chunk.compression());
        let (schema, leaves) = ((**declared.schema()).clone(), template.leaves());
        let file = Arc::new(OpenFile { file, declared, quickest, leaves });
        let groups = Self { file, next_group: 0, next_row: 0, bytes_taken: 0 };
        Ok((groups, Content::Parquet { schema, template: Some(template), codec }))
    }

    pub fn bytes_taken(&self) -> u64 {
        self.bytes_taken
    }

    pub fn next(&mut self, pace: Pace) -> Next<Parse> {
        let index = self.next_group;
        let Some(group) = self.file.declared.metadata().row_groups().get(index) else {
            return Next::End;
        };
        let rows = group.num_rows().max(0) as usize;
        let parts = match pace.rows {
            usize::MAX => 1,
            most => rows
                .div_ceil(most)
                .max((group.total_byte_size().max(0) as u64 / DECODED_BYTES) as usize),
        };
        let part = self.next_row..rows.min(self.next_row + rows.div_ceil(parts.max(1)));
        self.next_row = part.end;
        if part.end == rows {
            (self.next_group, self.next_row) = (index + 1, 0);
            let sizes = group.columns().iter().map(|chunk| chunk.compressed_size() as u64);
            self.bytes_taken = sizes.fold(self.bytes_taken, u64::saturating_add);
        }
        let group = RowGroup { file: self.file.clone(), index, rows: part };
        Next::Chunk(Box::new(|| Ok(Body::Parquet(group))))
    }
}

impl RowGroup {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// `indices` ascend.
    pub fn columns(
        &self,
        indices: &[usize],
        picks: Option<&BooleanBuffer>,
        purpose: Purpose,
    ) -> Result<Vec<ArrayRef>, Cause> {
        let OpenFile { file, declared, quickest, .. } = &*self.file;
        let metadata = if purpose == Purpose::Condition { quickest } else { declared };
        let rows = picks.map_or(self.rows(), BooleanBuffer::count_set_bits);
        if indices.is_empty() || rows == 0 {
            let empty =
                |&index: &usize| new_empty_array(metadata.schema().field(index).data_type());
            return Ok(indices.iter().map(empty).collect());
        }
        let mut reader =
            ParquetRecordBatchReaderBuilder::new_with_metadata(file.clone(), metadata.clone())
                .with_row_groups(vec![self.index])
                .with_projection(ProjectionMask::roots(
                    metadata.parquet_schema(),
                    indices.iter().copied(),
                ))
                .with_batch_size(rows);
        if let Some(picks) = picks {
            let mut mask = BooleanBufferBuilder::new(self.rows.end);
            mask.append_n(self.rows.start, false);
            mask.append_buffer(picks);
            reader = reader.with_row_selection(RowSelection::from_boolean_buffer(mask.build()));
        } else if self.rows() < self.metadata().num_rows() as usize {
            reader = reader.with_offset(self.rows.start).with_limit(rows);
        }
        let batches = reader.build()?.collect::<Result<Vec<_>, _>>()?;
        Ok(match &batches[..] {
            [] => return Err("a row group has fewer rows than it says".into()),
            [only] => only.columns().to_vec(),
            [first, ..] => {
                arrow_select::concat::concat_batches(first.schema_ref(), &batches)?.into_parts().1
            }
        })
    }

    /// What the statistics say of a column, if they can be trusted.
    pub fn range(&self, index: usize) -> Option<ColumnRange> {
        let (stored, field) =
            (self.file.declared.parquet_schema(), self.file.declared.schema().field(index));
        let leaf =
            (0..stored.num_columns()).find(|&leaf| stored.get_column_root_idx(leaf) == index)?;
        let (chunk, written) = (self.metadata().column(leaf), self.file.leaves.column(leaf));
        let statistics = chunk.statistics().filter(|_| !field.data_type().is_nested())?;
        // Old writers compared every type as signed, and INT96 has long had no order.
        let is_ordered = match written.physical_type() {
            Type::INT96 => false,
            Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY => !statistics.is_min_max_deprecated(),
            _ => !statistics.is_min_max_deprecated() || written.sort_order() != SortOrder::UNSIGNED,
        };
        let converter = StatisticsConverter::from_column_index(leaf, field, stored).ok()?;
        let least = converter.row_group_mins([self.metadata()]).ok()?;
        let most = converter.row_group_maxes([self.metadata()]).ok()?;
        let bounds = arrow_select::concat::concat(&[&least, &most]).ok()?;
        (is_ordered && bounds.null_count() == 0).then(|| ColumnRange {
            column: field.name().clone(),
            bounds,
            has_nulls: written.max_def_level() > 0 && statistics.null_count_opt() != Some(0),
            has_nans: field.data_type().is_floating() && statistics.nan_count_opt() != Some(0)
                || matches!(field.data_type(), DataType::Dictionary(_, values) if values.is_floating()),
        })
    }

    /// For each side, its rows of every column, stored as they are here. The chunk is a whole group.
    pub fn copy(&self, sides: &[&BooleanBuffer]) -> Result<Vec<Vec<Column>>, Cause> {
        copy::row_group(&self.file.file, self.metadata(), &self.file.leaves, sides)
    }

    fn metadata(&self) -> &RowGroupMetaData {
        self.file.declared.metadata().row_group(self.index)
    }
}

/// Nanoseconds in 64 bits span only the years 1677 to 2262, and Spark writes 0001 and 9999.
fn in_microseconds<'a>(
    field: &FieldRef,
    leaves: &mut impl Iterator<Item = &'a ColumnDescPtr>,
) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Struct(children) => {
            DataType::Struct(children.iter().map(|child| in_microseconds(child, leaves)).collect())
        }
        DataType::List(member) => DataType::List(in_microseconds(member, leaves)),
        DataType::Map(entry, is_sorted) => {
            DataType::Map(in_microseconds(entry, leaves), *is_sorted)
        }
        leaf => match leaves.next().map(|it| it.physical_type()) {
            Some(Type::INT96) => DataType::Timestamp(TimeUnit::Microsecond, None),
            _ => leaf.clone(),
        },
    };
    Arc::new(Field::clone(field).with_data_type(data_type))
}

fn quickest(field: &FieldRef) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Utf8 | DataType::LargeUtf8 => DataType::Utf8View,
        DataType::Decimal128(precision @ ..=18, scale) => DataType::Decimal64(*precision, *scale),
        _ => return field.clone(),
    };
    Arc::new(Field::clone(field).with_data_type(data_type))
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<Self>;

    /// It is used for the header of a page, which is small.
    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        Ok(BufReader::with_capacity(512, self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        Ok(self.part(start, length)?.into())
    }
}
