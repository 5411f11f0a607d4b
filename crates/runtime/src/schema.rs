//! Arrow's types: what a condition sees of each, and how it lies in memory.

use arrow_schema::{DataType, Field, Fields, TimeUnit};
use rowsplit_codegen::{Meaning, Storage, Strings, Whole};
use rowsplit_frontend::{CellFormat, Column, Content, DeclaredType};
use rowsplit_javalib::{Class, Type};

const CELLS_KEY: &str = "rowsplit:cells";

/// A column of a text file's cells, which a condition converts as each use of it needs.
pub fn cell_field(name: &str, format: CellFormat) -> Field {
    let metadata =
        std::collections::HashMap::from([(CELLS_KEY.to_owned(), format.name().to_owned())]);
    Field::new(name, DataType::Utf8View, true).with_metadata(metadata)
}

pub fn columns(fields: &Fields) -> Vec<Column> {
    fields.iter().map(|field| column(field)).collect()
}

fn column(field: &Field) -> Column {
    let data_type = value_type(field.data_type());
    let (wide, exact) = java_types(data_type);
    let mark = field.metadata().get(CELLS_KEY).filter(|_| wide == Type::STRING);
    let cells = mark.and_then(|it| CellFormat::from_name(it));
    let extension = field.extension_type_name();
    let content = match (data_type, cells) {
        (_, Some(format)) => Content::Cells(format),
        (DataType::FixedSizeBinary(16), _) if extension == Some("arrow.uuid") => {
            Content::Values { wide: UUID, exact: UUID }
        }
        (DataType::Struct(children), _) if data_type == field.data_type() => {
            Content::Struct(columns(children))
        }
        _ => Content::Values { wide, exact },
    };
    let is_json = wide == Type::STRING && extension == Some("arrow.json");
    Column {
        name: field.name().clone(),
        content,
        nullable: field.is_nullable(),
        declared: is_json
            .then_some(DeclaredType { ty: Type::Object(Class::JsonNode), pattern: None }),
        allowed: true,
    }
}

pub(crate) const UUID: Type = Type::Object(Class::Uuid);

/// Whether a column can be read as a field of type `ty`. One of nulls alone can be any.
pub(crate) fn fits(data_type: &DataType, ty: Type) -> bool {
    let data_type = value_type(data_type);
    let (wide, exact) = java_types(data_type);
    [wide, exact].contains(&ty)
        || data_type.is_null()
        || ty == UUID && *data_type == DataType::FixedSizeBinary(16)
}

/// The type of a column's values, under any dictionary or run-end encoding.
pub fn value_type(data_type: &DataType) -> &DataType {
    match data_type {
        DataType::Dictionary(_, values) => value_type(values),
        DataType::RunEndEncoded(_, values) => value_type(values.data_type()),
        plain => plain,
    }
}

/// Hop's class for the type, and the class of its own width.
fn java_types(data_type: &DataType) -> (Type, Type) {
    use DataType::*;
    let (wide, exact) = match data_type {
        Int8 => (Class::Long, Class::Byte),
        Int16 | UInt8 => (Class::Long, Class::Short),
        Int32 | UInt16 => (Class::Long, Class::Integer),
        Float16 | Float32 => (Class::Double, Class::Float),
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => {
            return (Type::BYTES, Type::BYTES);
        }
        _ => {
            let class = match data_type {
                Int64 | UInt32 => Class::Long,
                Float64 => Class::Double,
                Utf8 | LargeUtf8 | Utf8View => Class::String,
                UInt64 | Decimal32(..) | Decimal64(..) | Decimal128(..) | Decimal256(..) => {
                    Class::BigDecimal
                }
                Date32 | Date64 => Class::Date,
                Timestamp(..) => Class::Timestamp,
                Boolean => Class::Boolean,
                _ => Class::Object,
            };
            (class, class)
        }
    };
    (Type::Object(wide), Type::Object(exact))
}

pub(crate) fn storage(data_type: &DataType) -> Storage {
    use DataType::*;
    let meaning = match data_type {
        Boolean => return Storage::Boolean,
        Float32 => return Storage::Float32,
        Float64 => return Storage::Float64,
        Utf8 => return Storage::Text(Strings::Offsets32),
        LargeUtf8 => return Storage::Text(Strings::Offsets64),
        Utf8View => return Storage::Text(Strings::Views),
        Binary => return Storage::Binary(Strings::Offsets32),
        LargeBinary => return Storage::Binary(Strings::Offsets64),
        BinaryView => return Storage::Binary(Strings::Views),
        UInt64 => Meaning::Decimal { scale: 0 },
        Decimal32(_, scale) | Decimal64(_, scale) | Decimal128(_, scale) => {
            Meaning::Decimal { scale: (*scale).into() }
        }
        Date32 => Meaning::Date { per_day: 1 },
        Date64 => Meaning::Date { per_day: 86_400_000 },
        Timestamp(unit, zone) => {
            Meaning::Timestamp { per_second: per_second(*unit), is_wall_time: zone.is_none() }
        }
        whole if whole.is_integer() => Meaning::Number,
        _ => return Storage::Other,
    };
    let whole = |bytes| {
        Storage::Whole(Whole {
            bytes: bytes as u8,
            is_signed: !data_type.is_unsigned_integer(),
            meaning,
        })
    };
    data_type.primitive_width().map_or(Storage::Other, whole)
}

const fn per_second(unit: TimeUnit) -> i64 {
    match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1_000,
        TimeUnit::Microsecond => 1_000_000,
        TimeUnit::Nanosecond => 1_000_000_000,
    }
}
