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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellFormat {
    /// A CSV cell without its quotes.
    Csv,
    /// The same, in a file whose numbers may have a decimal comma.
    CsvDecimalComma,
    /// The text of one JSON value, with its quotes and escapes.
    Json,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeclaredType {
    /// A class or `byte[]`; or a primitive, where Talend declares a column as not nullable.
    pub ty: Type,
    /// A `SimpleDateFormat` pattern, for a date that is stored as text.
    pub pattern: Option<String>,
}
