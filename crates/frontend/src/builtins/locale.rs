//! `java.util.Locale`.

use rowsplit_javalib::{Class, Locale};

use super::{Declared, Group, New, builtins};

pub(super) static GROUPS: &[&Group] = &[&LOCALE];

builtins! {
    static LOCALE: Locale in Text;

    /// The locale of no language.
    #[example = r#"java.util.Locale.ROOT.toString().isEmpty()"#]
    Constant ROOT() -> New<Locale> { New(Locale::ROOT) }

    /// English.
    #[example = r#"java.util.Locale.ENGLISH.toString().equals("en")"#]
    Constant ENGLISH() -> New<Locale> { New(Locale::ENGLISH) }

    /// English as in the United States.
    #[example = r#"java.util.Locale.US.toString().equals("en_US")"#]
    Constant US() -> New<Locale> { New(Locale::US) }

    /// Always `Locale.US`.
    #[example = r#"java.util.Locale.getDefault().equals(java.util.Locale.US)"#]
    Function getDefault() -> New<Locale> { New(Locale::US) }
}

impl Declared for Locale {
    const CLASS: Class = Class::Locale;
}
