//! The members of one JSON object, each value as it is written.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Calls `visit` with each key and value. The whole line is checked, whichever values are wanted.
#[inline]
pub fn for_each_member<'a>(line: &'a str, visit: impl FnMut(&str, &'a str)) -> Result<(), String> {
    let mut reader = serde_json::Deserializer::from_str(line);
    reader.deserialize_map(Members(visit)).and_then(|()| reader.end()).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        match error.is_data() {
            true => "the line is not a JSON object".to_owned(),
            false => format!("the line is not one JSON object: {cause} at byte {}", error.column()),
        }
    })
}

struct Members<F>(F);

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a, F: FnMut(&str, &'a str)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<M: MapAccess<'a>>(mut self, mut members: M) -> Result<(), M::Error> {
        while let Some((Key(key), value)) = members.next_entry::<_, &RawValue>()? {
            self.0(&key, value.get());
        }
        Ok(())
    }
}
