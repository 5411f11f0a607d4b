//! `JsonNode.toString`: no spaces, the fewest escapes, and numbers as Java prints them.

use super::{Json, JsonKind, JsonString};
use crate::number::write_double;
use crate::{Text, TextBuilder};

impl Json<'_> {
    pub fn write(self, out: &mut TextBuilder<'_>) {
        match (self.kind(), self.as_string()) {
            (_, Some(string)) => write_string(out, string),
            (JsonKind::Real, _) => {
                let quote = if self.real().is_finite() { "" } else { "\"" };
                out.push_str(quote);
                write_double(out, self.real());
                out.push_str(quote);
            }
            (JsonKind::Array, _) => {
                out.push_str("[");
                for (index, element) in self.elements().enumerate() {
                    out.push_str(if index == 0 { "" } else { "," });
                    element.write(out);
                }
                out.push_str("]");
            }
            (JsonKind::Object, _) => {
                out.push_str("{");
                for (index, (key, value)) in self.distinct_members().into_iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { "," });
                    write_string(out, key);
                    out.push_str(":");
                    value.write(out);
                }
                out.push_str("}");
            }
            _ => out.push(Text::from_wtf8(self.without_sign_of_zero())),
        }
    }
}

fn write_string(out: &mut TextBuilder<'_>, string: JsonString<'_>) {
    out.push_str("\"");
    for unit in string.units() {
        match unit {
            8 => out.push_str("\\b"),
            9 => out.push_str("\\t"),
            10 => out.push_str("\\n"),
            12 => out.push_str("\\f"),
            13 => out.push_str("\\r"),
            0x22 => out.push_str("\\\""),
            0x5C => out.push_str("\\\\"),
            ..0x20 => write!(out, "\\u{unit:04X}"),
            _ => out.push_code_point(unit.into()),
        }
    }
    out.push_str("\"");
}
