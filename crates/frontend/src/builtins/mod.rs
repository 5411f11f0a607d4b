//! The builtin table: every method, constructor and constant, each declared once.
//!
//! The checker, the evaluator, generated calls, completion and the reference all read it.

pub(crate) mod convert;
mod declare;
mod intrinsic;

mod arrays;
mod big_integer;
mod boolean;
mod character;
mod charset;
pub mod collection;
pub mod decimal;
mod floating;
mod identifiers;
mod integer;
mod json;
mod locale;
mod math;
mod number;
pub mod object;
mod objects;
pub mod operators;
pub mod regex;
mod rounding;
pub mod row;
mod string;
mod string_builder;
mod string_conversion;
mod talend;
mod time;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rowsplit_javalib::{Class, Context, Exception, OwnedValue, Result, Type, Value};

pub use convert::{
    Argument, Array, Boxed, CallSite, CharSequence, Declared, Held, New, Number, Output, Varargs,
};
pub(crate) use declare::{builtin, builtins, internal};
pub use intrinsic::{DatePart, Intrinsic};
pub use time::DatePattern;

/// The builtins of one class and one category. A class may have several.
pub struct Group {
    pub owner: Class,
    pub category: Category,
    pub builtins: &'static [Builtin],
}

#[rustfmt::skip]
static TABLE: &[&[&Group]] = &[
    object::GROUPS,
    objects::GROUPS,
    string::GROUPS,
    string_conversion::GROUPS,
    string_builder::GROUPS,
    regex::GROUPS,
    character::GROUPS,
    charset::GROUPS,
    locale::GROUPS,
    boolean::GROUPS,
    number::GROUPS,
    integer::GROUPS,
    floating::GROUPS,
    math::GROUPS,
    decimal::GROUPS,
    rounding::GROUPS,
    big_integer::GROUPS,
    arrays::GROUPS,
    collection::GROUPS,
    json::GROUPS,
    identifiers::GROUPS,
    time::GROUPS,
    row::GROUPS,
    talend::GROUPS,
];

pub fn groups() -> impl Iterator<Item = &'static Group> {
    TABLE.iter().copied().flatten().copied()
}

/// The builtins that `class` declares or inherits.
pub fn members(class: Class) -> impl Iterator<Item = (Class, &'static Builtin)> {
    groups()
        .filter(move |group| class.is_subclass_of(group.owner))
        .flat_map(|group| group.builtins.iter().map(|it| (group.owner, it)))
}

/// The builtin that `class` declares or inherits under this name, with exactly these parameters
/// after any receiver. For dialects that lower to Java's own methods.
pub fn find(class: Class, name: &str, parameters: &[Type]) -> Option<&'static Builtin> {
    members(class).map(|(_, builtin)| builtin).find(|builtin| {
        builtin.name == name && builtin.written_parameters().iter().map(|it| &it.ty).eq(parameters)
    })
}

pub struct Builtin {
    pub kind: Kind,
    pub name: &'static str,
    /// A method's receiver comes first.
    pub parameters: &'static [Parameter],
    pub result: Type,
    pub may_return_null: bool,
    /// Whether it can throw for any reason but a null argument.
    pub may_throw: bool,
    pub traits: Traits,
    pub documentation: &'static str,
    pub(crate) evaluate: for<'a> fn(&'a Context, &[Value<'a>]) -> Result<Value<'a>>,
    pub(crate) entry: fn() -> usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Method,
    /// A static method.
    Function,
    Constructor,
    /// A static field.
    Constant,
    /// What an operator or another dialect lowers to. No condition can name it.
    Internal,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: Type,
    /// If not, null throws a NullPointerException.
    pub accepts_null: bool,
    pub passing: Passing,
    /// Builds, once, what a constant argument stands for: a compiled pattern, say.
    pub prepare: Option<Prepare>,
}

pub type Prepare = for<'a> fn(&'a Context, Value<'a>) -> Result<OwnedValue>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Plain,
    /// An array, which the caller may write as separate arguments.
    Varargs,
    /// Not written: the call's place in the source.
    CallSite,
}

/// What a declaration's attributes set.
#[derive(Clone, Copy)]
pub struct Traits {
    /// A condition that reads no field and is true.
    pub example: &'static str,
    pub cost: Cost,
    pub varies: Varies,
    pub intrinsic: Option<Intrinsic>,
}

/// Roughly the nanoseconds that a call takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Low = 3,
    Medium = 15,
    High = 100,
}

/// When the same arguments can give another result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Varies {
    Never,
    /// It reads the present.
    ByCall,
    ByRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Text,
    Mathematical,
    DateAndTime,
    Logical,
    Conversion,
    Collections,
    Json,
    Identifiers,
    Row,
    Talend,
}

impl Builtin {
    pub fn call<'a>(&self, cx: &'a Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
        catch_unwind(AssertUnwindSafe(|| (self.evaluate)(cx, arguments)))
            .unwrap_or_else(|_| Err(Exception::Internal.with("a builtin panicked")))
    }

    /// The address of an `extern "C" fn(&Context, &[Value; N], &mut MaybeUninit<Value>) -> bool`,
    /// which returns false if it threw.
    pub fn entry(&self) -> usize {
        (self.entry)()
    }

    /// The parameters between the brackets of a call.
    pub fn written_parameters(&self) -> &'static [Parameter] {
        let parameters = &self.parameters[usize::from(self.kind == Kind::Method)..];
        match parameters {
            [written @ .., last] if last.passing == Passing::CallSite => written,
            written => written,
        }
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// False after a throw or a panic, since none may cross generated code. The body stores its own
/// result: a large one would be copied twice on its way out of `catch_unwind`.
#[inline(always)]
pub fn succeeds(body: impl FnOnce() -> Result<()>) -> bool {
    catch_unwind(AssertUnwindSafe(|| body().is_ok())).unwrap_or(false)
}
