//! Between Arrow's types and those that a projection tells apart.

use arrow_array::timezone::Tz;
use arrow_schema::{DataType, Field, Fields, TimeUnit};
use rowsplit_frontend::project::ColumnType;

const EXTENSION_KEY: &str = "ARROW:extension:name";
const JSON: &str = "arrow.json";
const UUID: &str = "arrow.uuid";
const UNITS: [(TimeUnit, i64); 4] = [
    (TimeUnit::Second, 1),
    (TimeUnit::Millisecond, 1_000),
    (TimeUnit::Microsecond, 1_000_000),
    (TimeUnit::Nanosecond, 1_000_000_000),
];

/// The type of the column or struct child at `path`.
pub(crate) fn stored_at(fields: &Fields, path: &[String]) -> Option<ColumnType> {
    let (name, children) = path.split_first()?;
    let (_, field) = fields.find(name)?;
    match (field.data_type(), children) {
        (_, []) => column_type(field),
        (DataType::Struct(fields), _) => stored_at(fields, children),
        _ => None,
    }
}

/// A nullable field of this type. It takes its text layout or its zone from `like`, if that has one.
pub(crate) fn field(
    name: &str,
    column_type: ColumnType,
    like: &DataType,
    zone: Option<&str>,
) -> Field {
    let text = match like {
        DataType::LargeUtf8 | DataType::Utf8View => like.clone(),
        _ => DataType::Utf8,
    };
    let data_type = match column_type {
        ColumnType::Boolean => DataType::Boolean,
        ColumnType::Byte => DataType::Int8,
        ColumnType::Short => DataType::Int16,
        ColumnType::Integer => DataType::Int32,
        ColumnType::Long => DataType::Int64,
        ColumnType::Float => DataType::Float32,
        ColumnType::Double => DataType::Float64,
        ColumnType::Decimal { precision, scale } => DataType::Decimal128(precision, scale),
        ColumnType::Text | ColumnType::Json => text,
        ColumnType::Binary => DataType::Binary,
        ColumnType::Date => DataType::Date32,
        ColumnType::Timestamp { per_second, is_wall_time } => {
            let unit =
                UNITS.iter().find(|it| it.1 == per_second).map_or(TimeUnit::Microsecond, |it| it.0);
            let zone = match like {
                DataType::Timestamp(_, Some(own)) => own.clone(),
                _ => zone.filter(|it| it.parse::<Tz>().is_ok()).unwrap_or("UTC").into(),
            };
            DataType::Timestamp(unit, (!is_wall_time).then_some(zone))
        }
        ColumnType::Uuid => DataType::FixedSizeBinary(16),
    };
    let extension = match column_type {
        ColumnType::Json => vec![(EXTENSION_KEY, JSON), ("ARROW:extension:metadata", "")],
        ColumnType::Uuid => vec![(EXTENSION_KEY, UUID)],
        _ => vec![],
    };
    let metadata: std::collections::HashMap<_, _> =
        extension.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    Field::new(name, data_type, true).with_metadata(metadata)
}

/// An unsigned number counts as the narrowest signed one that holds it.
fn column_type(field: &Field) -> Option<ColumnType> {
    use DataType::*;
    Some(match *rowsplit_runtime::value_type(field.data_type()) {
        Boolean => ColumnType::Boolean,
        Int8 => ColumnType::Byte,
        Int16 | UInt8 => ColumnType::Short,
        Int32 | UInt16 => ColumnType::Integer,
        Int64 | UInt32 => ColumnType::Long,
        UInt64 => ColumnType::Decimal { precision: 20, scale: 0 },
        Float16 | Float32 => ColumnType::Float,
        Float64 => ColumnType::Double,
        Decimal32(precision, scale)
        | Decimal64(precision, scale)
        | Decimal128(precision, scale)
        | Decimal256(precision, scale) => ColumnType::Decimal { precision, scale },
        Utf8 | LargeUtf8 | Utf8View => ColumnType::Text,
        FixedSizeBinary(16) if field.extension_type_name() == Some(UUID) => ColumnType::Uuid,
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => ColumnType::Binary,
        Date32 | Date64 => ColumnType::Date,
        Timestamp(unit, ref zone) => ColumnType::Timestamp {
            per_second: UNITS.iter().find(|it| it.0 == unit)?.1,
            is_wall_time: zone.is_none(),
        },
        _ => return None,
    })
}
