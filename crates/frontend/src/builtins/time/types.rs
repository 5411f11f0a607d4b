//! The classes of `java.time` as parameters and results.

use rowsplit_javalib::time::iso::{Period, Temporal, Unit, ZoneId};
use rowsplit_javalib::{Class, Context, Result, Type, Value};

use crate::builtins::convert::unexpected;
use crate::builtins::{Argument, Output};

/// A value of the class at this place in [`Class::ALL`].
#[derive(Clone, Copy)]
pub struct Of<'a, const CLASS: usize>(pub Temporal<'a>);

/// One of an enum's constants, by its ordinal.
#[derive(Clone, Copy)]
pub struct Constant<const CLASS: usize>(pub u32);

/// A `Period` or a `Duration`.
pub struct Amount<'a>(pub Value<'a>);

macro_rules! aliases {
    ($($class:ident)*) => { $(pub type $class<'a> = Of<'a, { Class::$class as usize }>;)* };
}

aliases!(LocalDate LocalTime LocalDateTime YearMonth Year Instant ZonedDateTime OffsetDateTime Duration ZoneOffset);

pub type DayOfWeek = Constant<{ Class::DayOfWeek as usize }>;
pub type Month = Constant<{ Class::Month as usize }>;

/// Makes a Rust type a parameter and a result, from a function for each direction.
macro_rules! converted {
    ($(
        [$($generics:tt)*] $rust:ty = $class:expr, |$value:ident| $read:expr, |$own:ident, $cx:tt| $write:expr;
    )*) => {$(
        impl<'a, $($generics)*> Argument<'a> for $rust {
            const TYPE: Type = Type::Object($class);

            #[inline]
            fn from_value(_: &'a Context, $value: Value<'a>) -> Result<Self> {
                $read.ok_or_else(|| unexpected($value))
            }
        }

        impl<'a, $($generics)*> Output<'a> for $rust {
            const TYPE: Type = Type::Object($class);

            #[inline]
            fn into_value(self, $cx: &'a Context) -> Result<Value<'a>> {
                let $own = self;
                Ok($write)
            }
        }
    )*};
}

converted! {
    [const CLASS: usize] Of<'a, CLASS> = Class::ALL[CLASS], |it| Temporal::of(it).map(Of), |it, cx| it.0.to_value(cx);
    [const CLASS: usize] Constant<CLASS> = Class::ALL[CLASS], |it| ordinal(it).map(Constant), |it, _| Value::Enum(Class::ALL[CLASS], it.0);
    [] Temporal<'a> = Class::Temporal, |it| Temporal::of(it), |it, cx| it.to_value(cx);
    [] Unit = Class::ChronoUnit, |it| ordinal(it).map(Unit), |it, _| Value::Enum(Class::ChronoUnit, it.0);
    [] ZoneId<'a> = Class::ZoneId, |it| ZoneId::of(it), |it, _| it.to_value();
    [] Period = Class::Period, |it| Period::of(it), |it, cx| it.to_value(cx);
    [] Amount<'a> = Class::TemporalAmount, |it| (!it.is_null()).then_some(Amount(it)), |it, _| it.0;
}

impl<'a, const CLASS: usize> Of<'a, CLASS> {
    /// The part of a value that this class holds.
    #[inline]
    pub fn from(value: Temporal<'a>) -> Result<Self> {
        value.to(Class::ALL[CLASS]).map(Of)
    }

    pub fn now(cx: &Context, zone: ZoneId<'a>) -> Result<Self> {
        Self::from(Temporal::now(cx).seen_in(zone, Class::ZonedDateTime)?)
    }
}

impl<'a> ZoneOffset<'a> {
    pub fn zone(self) -> ZoneId<'a> {
        ZoneId::Offset(self.0.wall.seconds)
    }
}

fn ordinal(value: Value<'_>) -> Option<u32> {
    if let Value::Enum(_, ordinal) = value { Some(ordinal) } else { None }
}
