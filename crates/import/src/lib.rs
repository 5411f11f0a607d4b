//! Takes a filter's condition out of an Apache Hop `.hpl`, a Kettle `.ktr` or a Talend `.item` file.
//!
//! ```
//! use arrow_schema::Schema;
//! use rowsplit::{CellFormat, Filter, Options, cell_field};
//! use rowsplit_import::Transform;
//!
//! let file = "<pipeline><transform>
//!     <name>large</name><type>JavaFilter</type><condition>qty &gt; 5</condition>
//! </transform></pipeline>";
//! let schema = Schema::new(vec![cell_field("qty", CellFormat::Csv)]);
//! let bound = Transform::read(file.as_bytes(), None)?.bind(&schema, Options::default())?;
//! assert_eq!(bound.condition, "qty > 5");
//! Filter::with_options(&bound.condition, &schema, &bound.options)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod filter_rows;
mod hop;
mod talend;
mod transform;
mod xml;

pub use transform::{Bound, Transform};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Why a file gives no condition.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is not well-formed XML, or is past a limit.
    #[error("{0}")]
    Xml(String),
    /// It is XML of another kind, with this root element.
    #[error(
        "it is not a Hop pipeline, a Kettle transformation or a Talend job: its root element is <{0}>"
    )]
    Unrelated(String),
    /// It has none of the filters.
    #[error("it has no Java Filter, Filter Rows or tFilterRow")]
    NoFilter,
    /// It has several, and none was named.
    #[error("it has several filters; choose one with --transform:{}", listed(.0))]
    Several(Vec<String>),
    /// It has other filters than the named one.
    #[error("it has no filter named `{name}`; its filters are:{}", listed(.known))]
    NotFound {
        /// The name that was asked for.
        name: String,
        /// Those of the file.
        known: Vec<String>,
    },
    /// The settings of this filter have this fault.
    #[error("the filter `{0}` {1}")]
    Settings(String, String),
    /// The caller's options are wrong.
    #[error(transparent)]
    Options(#[from] rowsplit::Error),
}

/// The result of reading a file.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with a filter's settings, as it follows the filter's name in a sentence.
type Settled<T> = std::result::Result<T, String>;

fn listed(names: &[String]) -> String {
    names.iter().flat_map(|name| ["\n  ", name]).collect()
}
