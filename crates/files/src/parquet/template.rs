//! What a copy of a Parquet file keeps of it besides its rows.

use std::io::Write;
use std::sync::Arc;

use arrow_schema::{Schema, SchemaRef};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, encode_arrow_schema};
use parquet::file::metadata::{KeyValue, ParquetMetaData, SortingColumn};
use parquet::file::properties::WriterProperties;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::{BatchEncoder, Codec, FileWriter};
use crate::error::Cause;

#[derive(Clone)]
pub struct Template {
    root: TypePtr,
    metadata: Option<Vec<KeyValue>>,
    /// What every row group is sorted by.
    sorting: Option<Vec<SortingColumn>>,
}

impl Template {
    pub fn of(file: &ParquetMetaData) -> Result<Self, Cause> {
        let mut orders = file.row_groups().iter().map(|group| group.sorting_columns());
        let sorting = orders.next().flatten().filter(|first| orders.all(|it| it == Some(first)));
        Ok(Self {
            root: rebuilt(file.file_metadata().schema())?,
            metadata: file.file_metadata().key_value_metadata().cloned(),
            sorting: sorting.cloned(),
        })
    }

    pub fn leaves(&self) -> SchemaDescriptor {
        SchemaDescriptor::new(self.root.clone())
    }

    /// `None` unless one file can hold the pages of both.
    pub fn merge(self, other: &Self) -> Option<Self> {
        let sorting = self.sorting.filter(|ours| other.sorting.as_ref() == Some(ours));
        (self.root.get_fields() == other.root.get_fields()).then_some(Self { sorting, ..self })
    }

    /// A file with the columns of `schema`, which are the template's, and then those of `extras`.
    pub fn create(
        &self,
        stream: Box<dyn Write + Send>,
        schema: &Schema,
        extras: &SchemaRef,
        codec: Codec,
    ) -> Result<(FileWriter, BatchEncoder), Cause> {
        let added = ArrowSchemaConverter::new().convert(extras)?;
        let fields = [self.root.get_fields(), added.root_schema().get_fields()].concat();
        let root = Type::group_type_builder(self.root.name()).with_fields(fields).build()?;
        let mut metadata = self.metadata.clone();
        for entry in metadata.iter_mut().flatten() {
            if entry.key == ARROW_SCHEMA_META_KEY && !extras.fields().is_empty() {
                let fields = [&schema.fields()[..], &extras.fields()[..]].concat();
                let whole = Schema::new(fields).with_metadata(schema.metadata().clone());
                entry.value = Some(encode_arrow_schema(&whole));
            }
        }
        let properties = WriterProperties::builder()
            .set_key_value_metadata(metadata)
            .set_sorting_columns(self.sorting.clone());
        let file = FileWriter::new(stream, Arc::new(root), Arc::new(properties.build()))?;
        Ok((file, BatchEncoder::beside_copies(extras, codec)?))
    }
}

/// The same type with the orders that statistics are written in today, and not those of its file.
fn rebuilt(stored: &Type) -> parquet::errors::Result<TypePtr> {
    let info = stored.get_basic_info();
    let (id, logical) = (info.has_id().then(|| info.id()), info.logical_type_ref().cloned());
    let built = match *stored {
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            Type::primitive_type_builder(info.name(), physical_type)
                .with_repetition(info.repetition())
                .with_converted_type(info.converted_type())
                .with_logical_type(logical)
                .with_length(type_length)
                .with_precision(precision)
                .with_scale(scale)
                .with_id(id)
                .build()
        }
        Type::GroupType { ref fields, .. } => {
            let group = Type::group_type_builder(info.name())
                .with_converted_type(info.converted_type())
                .with_logical_type(logical)
                .with_fields(fields.iter().map(|field| rebuilt(field)).collect::<Result<_, _>>()?)
                .with_id(id);
            if info.has_repetition() { group.with_repetition(info.repetition()) } else { group }
                .build()
        }
    };
    built.map(Arc::new)
}
