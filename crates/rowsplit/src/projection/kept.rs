//! Which of the input's columns stay beside the projected ones.

use std::collections::HashMap;

use arrow_schema::{FieldRef, Schema};

use super::Keep;

/// The places of the input's columns that follow the projected ones; or a clash of names, and help.
pub fn kept(
    input: &Schema,
    matched: &[usize],
    projected: &[FieldRef],
    keep: Keep,
) -> Result<Vec<usize>, (String, &'static str)> {
    let name_of = |index: usize| input.field(index).name().escape_debug();
    let mut taken = HashMap::new();
    for (&index, field) in matched.iter().zip(projected) {
        if let Some(earlier) = taken.insert(field.name(), index) {
            let (name, first, second) =
                (field.name().escape_debug(), name_of(earlier), name_of(index));
            return Err((
                format!("the columns `{first}` and `{second}` would both become `{name}`"),
                "give each a name of its own",
            ));
        }
    }
    let mut kept = Vec::new();
    for (index, field) in input.fields().iter().enumerate() {
        match (matched.binary_search(&index).is_ok(), taken.get(field.name())) {
            (true, None) if keep.matched => kept.push(index),
            (false, None) if keep.remaining => kept.push(index),
            (false, Some(&from)) if keep.remaining => {
                let message = format!(
                    "the column `{}` would become `{}`, which the input already has",
                    name_of(from),
                    name_of(index)
                );
                return Err((message, "choose another name, or drop the remaining columns"));
            }
            _ => {}
        }
    }
    Ok(kept)
}
