//! `java.util.Locale`.

use crate::{Class, Context, JavaObject};

/// One of the locales that change nothing in how case is mapped and numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locale(&'static str);

impl Locale {
    pub const ROOT: Self = Self("");
    pub const ENGLISH: Self = Self("en");
    pub const US: Self = Self("en_US");
}

impl JavaObject for Locale {
    fn class(&self) -> Class {
        Class::Locale
    }

    fn to_text(&self, _: &Context) -> String {
        self.0.into()
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast() == Some(self)
    }
}
