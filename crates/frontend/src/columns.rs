//! The input's columns, as a condition sees them.

use rowsplit_javalib::Type;

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub content: Content,
    pub nullable: bool,
    /// The type that the caller wants it read as, whatever it holds.
    pub declared: Option<DeclaredType>,
    /// Whether conditions may read it.
    pub allowed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Typed values. A field can be read as either type.
    Values {
        /// The class that Hop gives it: every whole number is a `Long`.
        wide: Type,
        /// The class of the column's own width, as in Talend: an Int32 is an `Integer`.
        exact: Type,
    },
    /// The cells of a text file. The field is a `String`, and each use converts it.
    Cells(CellFormat),
    Struct(Vec<Column>),
}

/// How a text file spells its values. A number that shows which of its marks is the decimal one,
/// as `12,5` and `1,234.5` do, needs no format to say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellFormat {
    /// A CSV cell without its quotes. `1.234` is a fraction, and `1,234` is ambiguous.
    Csv,
    /// The same where decimal commas are likely, so that `1.234` is ambiguous too.
    CsvEitherMark,
    /// The same where a comma is known to group thousands.
    CsvDecimalPoint,
    /// The same where a point is known to group thousands.
    CsvDecimalComma,
    /// The text of one JSON value, with its quotes and escapes.
    Json,
}

impl CellFormat {
    pub const ALL: [Self; 5] =
        [Self::Csv, Self::CsvEitherMark, Self::CsvDecimalPoint, Self::CsvDecimalComma, Self::Json];

    /// What stands for it in a field's metadata.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::CsvEitherMark => "csv-either-mark",
            Self::CsvDecimalPoint => "csv-decimal-point",
            Self::CsvDecimalComma => "csv-decimal-comma",
            Self::Json => "json",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeclaredType {
    /// A class or `byte[]`; or a primitive, where Talend declares a column as not nullable.
    pub ty: Type,
    /// A `SimpleDateFormat` pattern, for a date that is stored as text.
    pub pattern: Option<String>,
}
