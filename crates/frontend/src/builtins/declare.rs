//! The macros that turn a documented Rust function into a [`Builtin`](super::Builtin).

/// Declares a [`Group`](super::Group). Java's signature, what null does and whether it can throw
/// all follow from the Rust types: see [`Argument`](super::Argument) and [`Output`](super::Output).
///
/// ```text
/// builtins! {
///     static STRING: String in Text;
///
///     /// The text written `count` times.
///     #[example = r#""ab".repeat(2).equals("abab")"#]
///     #[cost = Cost::Medium]
///     Method repeat[cx](text: Text<'a>, count: i32) -> Result<Text<'a>> { text.repeat(cx, count) }
/// }
/// ```
///
/// `[cx]` names the `&'a Context` for a body that needs it. Each attribute sets a field of
/// [`Traits`](super::Traits). A constructor is called `new`.
macro_rules! builtins {
    (
        $visibility:vis static $group:ident: $owner:ident in $category:ident;
        $(
            $(#[$($attribute:tt)*])*
            $kind:ident $name:ident $([$cx:ident])? ($($parameters:tt)*) -> $result:ty $body:block
        )*
    ) => {
        $visibility static $group: $crate::builtins::Group = $crate::builtins::Group {
            owner: ::rowsplit_javalib::Class::$owner,
            category: $crate::builtins::Category::$category,
            builtins: &[$($crate::builtins::builtin! {
                $(#[$($attribute)*])* $kind $name $([$cx])? ($($parameters)*) -> $result $body
            }),*],
        };
    };
}

/// Declares builtins that only Rust code names, each as a static of its own.
macro_rules! internal {
    ($(
        $(#[doc = $doc:literal])*
        $visibility:vis static $name:ident = $(#[$key:ident = $value:expr])*
            fn $([$cx:ident])? ($($parameters:tt)*) -> $result:ty $body:block
    )*) => {$(
        $(#[doc = $doc])*
        $visibility static $name: $crate::builtins::Builtin = $crate::builtins::builtin! {
            $(#[$key = $value])* Internal $name $([$cx])? ($($parameters)*) -> $result $body
        };
    )*};
}

macro_rules! builtin {
    (@set $traits:ident doc $value:expr) => {};
    (@set $traits:ident intrinsic $value:expr) => { $traits.intrinsic = Some($value) };
    (@set $traits:ident $key:ident $value:expr) => { $traits.$key = $value };
    (@doc doc $value:expr) => { $value };
    (@doc $key:ident $value:expr) => { "" };
    (
        $(#[$key:ident = $value:expr])*
        $kind:ident $name:ident $([$cx:ident])? ($($parameter:ident: $ty:ty),* $(,)?)
            -> $result:ty $body:block
    ) => {{
        use ::rowsplit_javalib as java;
        use $crate::builtins as table;

        const ARITY: usize = <[&str]>::len(&[$(stringify!($parameter)),*]);
        const TRAITS: table::Traits = {
            #[allow(unused_imports)]
            use table::{Cost, Intrinsic, Varies};
            #[allow(unused_mut)]
            let mut traits = table::Traits {
                example: "",
                cost: Cost::Low,
                varies: Varies::Never,
                intrinsic: None,
            };
            $(table::builtin!(@set traits $key $value);)*
            traits
        };

        #[inline(always)]
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        #[allow(clippy::too_many_arguments)]
        fn body<'a>($($cx: &'a java::Context,)? $($parameter: $ty),*) -> $result $body

        #[inline(always)]
        fn evaluate<'a>(cx: &'a java::Context, arguments: &[java::Value<'a>]) -> java::Result<java::Value<'a>> {
            let &[$($parameter),*] = arguments else {
                return Err(java::Exception::Internal.with("wrong number of arguments"));
            };
            if !matches!(TRAITS.cost, table::Cost::Low) && cx.is_cancelled() {
                return Err(java::Exception::Limit.with("the call was cancelled"));
            }
            $(let $cx = cx;)?
            $(let $parameter = <$ty as table::Argument<'a>>::from_value(cx, $parameter)?;)*
            table::Output::into_value(body($($cx,)? $($parameter),*), cx)
        }

        extern "C" fn entry<'a>(
            cx: &'a java::Context,
            arguments: &[java::Value<'a>; ARITY],
            result: &mut ::std::mem::MaybeUninit<java::Value<'a>>,
        ) -> bool {
            table::succeeds(|| evaluate(cx, arguments).map(|value| _ = result.write(value)))
        }

        #[allow(clippy::extra_unused_lifetimes)]
        const fn describe<'a>() -> table::Builtin {
            table::Builtin {
                kind: table::Kind::$kind,
                name: stringify!($name),
                parameters: const { &[$(table::Parameter {
                    name: stringify!($parameter),
                    ty: <$ty as table::Argument<'a>>::TYPE,
                    accepts_null: <$ty as table::Argument<'a>>::ACCEPTS_NULL,
                    passing: <$ty as table::Argument<'a>>::PASSING,
                    prepare: <$ty as table::Argument<'a>>::PREPARE,
                }),*] },
                result: <$result as table::Output<'a>>::TYPE,
                may_return_null: <$result as table::Output<'a>>::MAY_BE_NULL,
                may_throw: <$result as table::Output<'a>>::MAY_THROW,
                traits: TRAITS,
                documentation: concat!($(table::builtin!(@doc $key $value)),*).trim_ascii(),
                evaluate,
                entry: || entry as *const () as usize,
            }
        }
        describe()
    }};
}

pub(crate) use {builtin, builtins, internal};
