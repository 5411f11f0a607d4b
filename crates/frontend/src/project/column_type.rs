//! The types that a column can have, and which one holds an expression's values.

use std::fmt;

use rowsplit_javalib::{Class, Primitive, Type, Value};

use super::FreeScale;
use super::syntax::Word;
use crate::builtins::Intrinsic;
use crate::ir::{Graph, NodeId, Op};
use crate::lowering::Checked;
use crate::suggest::did_you_mean;
use crate::{DeclaredType, Diagnostic, recurse};

/// Named as in Foundry, where an Integer has 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Boolean,
    Byte,
    Short,
    Integer,
    Long,
    Float,
    Double,
    Decimal {
        precision: u8,
        scale: i8,
    },
    Text,
    Binary,
    /// A day, with no time.
    Date,
    Timestamp {
        per_second: i64,
        is_wall_time: bool,
    },
    Json,
    Uuid,
}

const MOST_DIGITS: u8 = 38;
const MICROS: i64 = 1_000_000;

const NAMES: [(&str, ColumnType); 14] = [
    ("String", ColumnType::Text),
    ("Boolean", ColumnType::Boolean),
    ("Byte", ColumnType::Byte),
    ("Short", ColumnType::Short),
    ("Integer", ColumnType::Integer),
    ("Long", ColumnType::Long),
    ("Float", ColumnType::Float),
    ("Double", ColumnType::Double),
    ("Decimal", ColumnType::ANY_DECIMAL),
    ("Date", ColumnType::Date),
    ("Timestamp", ColumnType::INSTANT),
    ("Binary", ColumnType::Binary),
    ("JSON", ColumnType::Json),
    ("UUID", ColumnType::Uuid),
];

const OTHER_NAMES: [(&str, ColumnType); 4] = [
    ("Int", ColumnType::Integer),
    ("Number", ColumnType::Double),
    ("BigNumber", ColumnType::ANY_DECIMAL),
    ("BigDecimal", ColumnType::ANY_DECIMAL),
];

/// How the field at a path is stored.
type Fields<'a> = &'a dyn Fn(&[String]) -> Option<ColumnType>;

impl ColumnType {
    /// For a BigDecimal of unknown scale, as in Spark.
    pub const ANY_DECIMAL: Self = Self::Decimal { precision: MOST_DIGITS, scale: 18 };
    const INSTANT: Self = Self::Timestamp { per_second: MICROS, is_wall_time: false };

    pub(super) fn parse(word: &Word) -> Checked<Self> {
        let (name, digits) =
            word.text.split_once('(').map_or((&*word.text, None), |(a, b)| (a.trim(), Some(b)));
        let found = NAMES.iter().chain(&OTHER_NAMES).find(|(it, _)| it.eq_ignore_ascii_case(name));
        match (found.map(|it| it.1), digits) {
            (Some(found), None) => Ok(found),
            (Some(Self::Decimal { .. }), Some(digits)) => Self::decimal(digits).ok_or_else(|| {
                Diagnostic::new(
                    word.span,
                    "a Decimal has 1 to 38 digits, and a scale of no more than those",
                )
                .with_help("write it like Decimal(10, 2)")
            }),
            _ => {
                let names = NAMES.map(|(name, _)| name);
                let help = did_you_mean(name, names)
                    .unwrap_or_else(|| format!("the types are {}", names.join(", ")));
                Err(Diagnostic::new(word.span, "this is not a type").with_help(help))
            }
        }
    }

    fn decimal(digits: &str) -> Option<Self> {
        let (precision, scale) = digits.strip_suffix(')')?.split_once(',')?;
        let (precision, scale): (u8, u8) =
            (precision.trim().parse().ok()?, scale.trim().parse().ok()?);
        ((1..=MOST_DIGITS).contains(&precision) && scale <= precision)
            .then_some(Self::Decimal { precision, scale: scale as i8 })
    }

    /// A Date is a day, unless its pattern has a time.
    pub(super) fn declared(declared: &DeclaredType) -> Self {
        let unquoted = declared.pattern.iter().flat_map(|pattern| pattern.split('\'').step_by(2));
        let has_time = unquoted.flat_map(str::chars).any(|letter| "HkKhmsSaZXz".contains(letter));
        match declared.ty {
            Type::Object(Class::Date) if !has_time => Self::Date,
            other => Self::holding(other).unwrap_or(Self::Text),
        }
    }

    /// The type of the column for an object node's values.
    pub(super) fn of(
        graph: &Graph,
        node: NodeId,
        fields: Fields,
        free: FreeScale,
    ) -> Checked<Self> {
        let (ty, span) = (graph[node].ty, graph[node].span);
        let Some(general) = Self::holding(ty) else {
            return Err(Diagnostic::new(span, format!("no column can hold a value of type {ty}"))
                .with_help("pick one member, or make text of them with `String.join`"));
        };
        let is_nanos = |path| matches!(fields(path), Some(Self::Timestamp { per_second, .. }) if per_second > MICROS);
        Ok(match general {
            Self::Decimal { .. } => match scale(graph, node, fields)
                .filter(|it| *it < MOST_DIGITS.into())
            {
                Some(scale) => Self::Decimal { precision: MOST_DIGITS, scale: scale.max(0) as i8 },
                None if free == FreeScale::Written => Self::Json,
                None => general,
            },
            Self::INSTANT => match common_field_type(graph, node, fields) {
                Some(same @ (Self::Date | Self::Timestamp { .. })) => same,
                _ if graph.fields().any(|(_, field)| is_nanos(&field.path)) => {
                    Self::Timestamp { per_second: MICROS * 1000, is_wall_time: false }
                }
                _ => general,
            },
            _ => general,
        })
    }

    /// What holds any value of a Java type. Objects with no type of their own become text.
    fn holding(ty: Type) -> Option<Self> {
        Some(match (ty.unboxed(), ty) {
            (Some(Primitive::Boolean), _) => Self::Boolean,
            (Some(Primitive::Byte), _) => Self::Byte,
            (Some(Primitive::Short), _) => Self::Short,
            (Some(Primitive::Int), _) => Self::Integer,
            (Some(Primitive::Long), _) => Self::Long,
            (Some(Primitive::Float), _) => Self::Float,
            (Some(Primitive::Double), _) => Self::Double,
            (_, Type::BYTES) => Self::Binary,
            (_, Type::Array(_)) => return None,
            (_, Type::Object(Class::BigDecimal)) => Self::ANY_DECIMAL,
            (_, Type::Object(Class::Date | Class::Timestamp)) => Self::INSTANT,
            (_, Type::Object(Class::LocalDate)) => Self::Date,
            (_, Type::Object(Class::LocalDateTime)) => {
                Self::Timestamp { per_second: MICROS, is_wall_time: true }
            }
            (_, Type::Object(Class::JsonNode)) => Self::Json,
            (_, Type::Object(Class::Uuid)) => Self::Uuid,
            _ => Self::Text,
        })
    }

    pub(super) fn is_number(self) -> bool {
        use ColumnType::*;
        matches!(self, Byte | Short | Integer | Long | Float | Double | Decimal { .. })
    }
}

impl fmt::Display for ColumnType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Decimal { precision, scale } => write!(f, "Decimal({precision}, {scale})"),
            Self::Timestamp { .. } => f.write_str("Timestamp"),
            _ => f.write_str(NAMES.iter().find(|it| it.1 == *self).map_or("", |it| it.0)),
        }
    }
}

/// The most digits that a number has after its point, if no row can change that.
fn scale(graph: &Graph, id: NodeId, fields: Fields) -> Option<i32> {
    let node = &graph[id];
    if node.ty.unboxed().is_some_and(|it| !it.is_floating()) {
        return Some(0);
    }
    let of = |operand: usize| recurse(|| scale(graph, *node.operands.get(operand)?, fields));
    let written = |operand: usize| graph.as_integer(node.operands[operand])?.try_into().ok();
    match &node.op {
        Op::Constant(value) => match value.as_value() {
            Value::Null => Some(0),
            Value::Decimal(decimal) => Some(decimal.scale()),
            Value::String(text) => plain_scale(&text.to_string_lossy()),
            Value::Double(number) => plain_scale(&format!("{number:?}")),
            _ => None,
        },
        Op::Field(field) => match fields(&graph[*field].path)? {
            ColumnType::Decimal { scale, .. } if node.ty == Type::Object(Class::BigDecimal) => {
                Some(scale.into())
            }
            _ => None,
        },
        Op::Cast | Op::Box => of(0),
        Op::If => Some(of(1)?.max(of(2)?)),
        Op::Call(builtin) => match (node.intrinsic(), builtin.name, node.operands.len()) {
            (Some(Intrinsic::DecimalMultiply), _, 2) => of(0)?.checked_add(of(1)?),
            (Some(Intrinsic::DecimalAdd | Intrinsic::DecimalSubtract), _, 2)
            | (_, "min" | "max", 2) => Some(of(0)?.max(of(1)?)),
            (_, "abs" | "negate" | "stripTrailingZeros" | "valueOf" | "DECIMAL_OF", 1) => of(0),
            (_, "new", 1) if graph[node.operands[0]].ty != Type::DOUBLE => of(0),
            (_, "setScale", 2 | 3) => written(1),
            (_, "divide", 4) => written(2),
            _ => None,
        },
        _ => None,
    }
}

fn plain_scale(number: &str) -> Option<i32> {
    let fraction = number.split_once('.').map_or("", |(_, fraction)| fraction);
    (!number.contains(['e', 'E'])).then_some(fraction.len().try_into().ok()?)
}

/// The type of the fields that a node chooses among, if they all have the same.
fn common_field_type(graph: &Graph, node: NodeId, fields: Fields) -> Option<ColumnType> {
    let (mut pending, mut common) = (vec![node], None);
    while let Some(id) = pending.pop() {
        match graph[id].op {
            Op::If => pending.extend(&graph[id].operands[1..]),
            Op::Cast => pending.extend(&graph[id].operands),
            Op::Field(field) => {
                let found = fields(&graph[field].path)?;
                (*common.get_or_insert(found) == found).then_some(())?;
            }
            _ => graph.as_constant(id)?.is_null().then_some(())?,
        }
    }
    common
}
