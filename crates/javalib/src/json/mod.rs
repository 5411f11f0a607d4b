//! Jackson's `JsonNode`, read in place from its text.

mod compare;
mod convert;
mod print;
mod scan;

use serde_json::value::RawValue;

pub use self::scan::JsonString;
use self::scan::{Members, nesting_exceeds};
use crate::{Exception, Result, Text};

/// Jackson's own limit, which also bounds our recursion.
const MOST_NESTING: usize = 1000;

/// A node is the text of one valid JSON value, with no space around it. The missing node is empty.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(&'a [u8]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonKind {
    Missing,
    Null,
    Boolean,
    /// A number with no point and no exponent.
    Whole,
    Real,
    String,
    Array,
    Object,
}

impl<'a> Json<'a> {
    pub const MISSING: Self = Self(b"");

    /// Blank text is the missing node.
    pub fn parse(text: &'a [u8]) -> Result<Self> {
        let text = text.trim_ascii();
        if text.len() > MOST_NESTING && nesting_exceeds(text, MOST_NESTING) {
            let message = format!("JSON is nested deeper than the limit of {MOST_NESTING} levels");
            return Err(Exception::Limit.with(message));
        }
        match serde_json::from_slice::<&RawValue>(text) {
            Err(error) if !text.is_empty() => Err(Exception::JsonParse.with(error.to_string())),
            _ => Ok(Self(text)),
        }
    }

    pub(crate) const fn from_valid(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub const fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    #[inline]
    pub fn kind(self) -> JsonKind {
        match self.0.first() {
            None => JsonKind::Missing,
            Some(b'n') => JsonKind::Null,
            Some(b't' | b'f') => JsonKind::Boolean,
            Some(b'"') => JsonKind::String,
            Some(b'[') => JsonKind::Array,
            Some(b'{') => JsonKind::Object,
            _ if self.0.iter().any(|it| matches!(it, b'.' | b'e' | b'E')) => JsonKind::Real,
            _ => JsonKind::Whole,
        }
    }

    #[inline]
    pub fn as_string(self) -> Option<JsonString<'a>> {
        JsonString::between_quotes(self.0)
    }

    /// An object's member. Of two with one name, the last counts.
    #[inline]
    pub fn member(self, name: Text<'_>) -> Option<Self> {
        self.members().filter(|(key, _)| key.is(name)).last().map(|(_, value)| value)
    }

    /// An array's element.
    pub fn element(self, index: i32) -> Option<Self> {
        self.elements().nth(usize::try_from(index).ok()?)
    }

    pub fn size(self) -> usize {
        self.distinct_members().len() + self.elements().count()
    }

    pub fn is_empty(self) -> bool {
        self.members().next().is_none() && self.elements().next().is_none()
    }

    /// The node at a JSON Pointer, such as `/tags/0`.
    pub fn at(self, pointer: Text<'_>) -> Result<Option<Self>> {
        let mut steps = pointer.as_bytes().split(|&byte| byte == b'/');
        if steps.next().is_some_and(|first| !first.is_empty()) {
            let message = format!("the pointer \"{}\" must start with /", pointer.excerpt());
            return Err(Exception::IllegalArgument.with(message));
        }
        Ok(steps.try_fold(self, |node, step| match (node.kind(), step) {
            (JsonKind::Array, [b'0'] | [b'1'..=b'9', ..]) => {
                node.element(str::from_utf8(step).ok()?.parse().ok()?)
            }
            _ if step.contains(&b'~') => {
                let name = Text::from_wtf8(step).to_string_lossy();
                node.member(name.replace("~1", "/").replace("~0", "~").as_str().into())
            }
            _ => node.member(Text::from_wtf8(step)),
        }))
    }

    /// The first member of this name at any depth. An object's own member comes before deeper ones.
    pub fn find(self, name: Text<'_>) -> Option<Self> {
        self.member(name).or_else(|| self.children().find_map(|child| child.find(name)))
    }

    /// Every member of this name that lies in no other of that name.
    pub fn find_all(self, name: Text<'_>, found: &mut impl FnMut(Self)) {
        for (key, value) in self.distinct_members() {
            if key.is(name) { found(value) } else { value.find_all(name, found) }
        }
        self.elements().for_each(|element| element.find_all(name, found));
    }

    #[inline]
    fn members(self) -> Members<'a> {
        Members::of(self.0)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.distinct_members().into_iter().map(|(_, value)| value).chain(self.elements())
    }

    /// Each name at its first place, with its last value.
    fn distinct_members(self) -> Vec<(JsonString<'a>, Self)> {
        let mut places = foldhash::HashMap::default();
        let mut members = Vec::new();
        for (key, value) in self.members() {
            let place = *places.entry(key).or_insert(members.len());
            match members.get_mut(place) {
                Some((_, earlier)) => *earlier = value,
                None => members.push((key, value)),
            }
        }
        members
    }
}
