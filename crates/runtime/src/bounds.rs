//! Statistics of columns, as ranges of the values that a condition sees.

use arrow_array::RecordBatch;
use rowsplit_codegen::{Range, Storage};
use rowsplit_frontend::ir::{Field, Graph, NodeId};
use rowsplit_javalib::{Context, Value};

use crate::bind::bind_field;
use crate::column::Column;

/// What is known of one column.
pub struct Bounds {
    /// One column of two rows: no value is below the first, or above the second.
    pub ends: RecordBatch,
    pub has_nulls: bool,
    pub has_nans: bool,
}

pub(crate) fn may_hold_or_throw(
    graph: &Graph,
    test: NodeId,
    bounds: &[Bounds],
    cx: &Context,
) -> bool {
    let bind = |field: &Field| {
        let column =
            |it: &Bounds| bind_field(field, it.ends.schema_ref().fields(), it.ends.columns()).ok();
        bounds.iter().filter(|it| it.ends.num_rows() == 2).find_map(|it| Some((column(it)?, it)))
    };
    let columns: Vec<_> = graph.fields().map(|(_, field)| bind(field)).collect();
    let ranges: Vec<_> = (columns.iter())
        .map(|known| match known {
            Some((column, bounds)) => {
                Range { ends: ends(column, bounds, cx), has_nulls: bounds.has_nulls }
            }
            None => Range { ends: None, has_nulls: true },
        })
        .collect();
    rowsplit_codegen::may_hold_or_throw(graph, test, &ranges, cx)
}

fn ends<'a>(column: &'a Column, bounds: &Bounds, cx: &'a Context) -> Option<[Value<'a>; 2]> {
    let keeps_order = match column.storage {
        Storage::Whole(whole) => whole.never_falls(cx.zone()),
        Storage::Float32 | Storage::Float64 => !bounds.has_nans,
        Storage::Text(_) => true,
        _ => false,
    };
    let is_nan = |value: &Value| matches!(value.convert(rowsplit_javalib::Primitive::Double), Some(Value::Double(it)) if it.is_nan());
    let [low, high] = [0, 1].map(|row| {
        column.value(cx, row).ok().filter(|it| keeps_order && !it.is_null() && !is_nan(it))
    });
    Some([low?, high?])
}
