//! Java's static types, as far as conditions can name them.

use std::fmt;

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(Primitive),
    Object(Class),
    /// Arrays have one dimension.
    Array(Element),
    /// The type of the literal `null`.
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Primitive(Primitive),
    Object(Class),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

macro_rules! classes {
    ($($class:ident $name:literal $(: $($parent:ident)+)?;)*) => {
        /// Every class and interface that a condition can name or meet.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Class { $($class),* }

        impl Class {
            pub const ALL: &[Class] = &[$(Class::$class),*];

            pub const fn full_name(self) -> &'static str {
                match self { $(Class::$class => $name),* }
            }

            /// The direct supertypes, apart from `Object`.
            pub const fn parents(self) -> &'static [Class] {
                match self { $(Class::$class => &[$($(Class::$parent),+)?]),* }
            }
        }
    };
}

classes! {
    Object "java.lang.Object";
    Comparable "java.lang.Comparable";
    CharSequence "java.lang.CharSequence";
    Number "java.lang.Number";
    Enum "java.lang.Enum": Comparable;
    Boolean "java.lang.Boolean": Comparable;
    Byte "java.lang.Byte": Number Comparable;
    Short "java.lang.Short": Number Comparable;
    Character "java.lang.Character": Comparable;
    Integer "java.lang.Integer": Number Comparable;
    Long "java.lang.Long": Number Comparable;
    Float "java.lang.Float": Number Comparable;
    Double "java.lang.Double": Number Comparable;
    String "java.lang.String": CharSequence Comparable;
    StringBuilder "java.lang.StringBuilder";
    Math "java.lang.Math";
    Objects "java.util.Objects";
    Arrays "java.util.Arrays";
    Collection "java.util.Collection";
    List "java.util.List": Collection;
    Set "java.util.Set": Collection;
    ArrayList "java.util.ArrayList": List;
    HashSet "java.util.HashSet": Set;
    Pattern "java.util.regex.Pattern";
    Matcher "java.util.regex.Matcher";
    Locale "java.util.Locale";
    Charset "java.nio.charset.Charset";
    StandardCharsets "java.nio.charset.StandardCharsets";

    BigDecimal "java.math.BigDecimal": Number Comparable;
    BigInteger "java.math.BigInteger": Number Comparable;
    MathContext "java.math.MathContext";
    RoundingMode "java.math.RoundingMode": Enum;
    System "java.lang.System";
    Date "java.util.Date": Comparable;
    Timestamp "java.sql.Timestamp": Date;
    Calendar "java.util.Calendar": Comparable;
    GregorianCalendar "java.util.GregorianCalendar": Calendar;
    SimpleDateFormat "java.text.SimpleDateFormat";
    SqlDate "java.sql.Date": Date;
    TimeZone "java.util.TimeZone";
    Temporal "java.time.temporal.Temporal";
    TemporalAmount "java.time.temporal.TemporalAmount";
    LocalDate "java.time.LocalDate": Temporal Comparable;
    LocalTime "java.time.LocalTime": Temporal Comparable;
    LocalDateTime "java.time.LocalDateTime": Temporal Comparable;
    YearMonth "java.time.YearMonth": Temporal Comparable;
    Year "java.time.Year": Temporal Comparable;
    Instant "java.time.Instant": Temporal Comparable;
    ZonedDateTime "java.time.ZonedDateTime": Temporal Comparable;
    OffsetDateTime "java.time.OffsetDateTime": Temporal Comparable;
    Duration "java.time.Duration": TemporalAmount Comparable;
    Period "java.time.Period": TemporalAmount;
    ZoneId "java.time.ZoneId";
    ZoneOffset "java.time.ZoneOffset": ZoneId Comparable;
    DayOfWeek "java.time.DayOfWeek": Enum;
    Month "java.time.Month": Enum;
    ChronoUnit "java.time.temporal.ChronoUnit": Enum;
    DateTimeFormatter "java.time.format.DateTimeFormatter";
    JsonNode "com.fasterxml.jackson.databind.JsonNode";
    ObjectMapper "com.fasterxml.jackson.databind.ObjectMapper";
    Uuid "java.util.UUID": Comparable;
    InetAddress "java.net.InetAddress";
    Inet4Address "java.net.Inet4Address": InetAddress;
    Inet6Address "java.net.Inet6Address": InetAddress;

    HopFunctions "HopFunctions";
    Row "row";

    Relational "routines.Relational";
    StringHandling "routines.StringHandling";
    TalendDate "routines.TalendDate";
    Mathematical "routines.Mathematical";
}

impl Class {
    /// The name without its package.
    pub fn simple_name(self) -> &'static str {
        let name = self.full_name();
        name.rsplit_once('.').map_or(name, |(_, simple)| simple)
    }

    pub fn is_subclass_of(self, other: Class) -> bool {
        self == other
            || other == Class::Object
            || self.parents().iter().any(|it| it.is_subclass_of(other))
    }
}

impl Primitive {
    pub const ALL: [Primitive; 8] = [
        Self::Boolean,
        Self::Byte,
        Self::Short,
        Self::Char,
        Self::Int,
        Self::Long,
        Self::Float,
        Self::Double,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Char => "char",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    pub const fn boxed(self) -> Class {
        match self {
            Self::Boolean => Class::Boolean,
            Self::Byte => Class::Byte,
            Self::Short => Class::Short,
            Self::Char => Class::Character,
            Self::Int => Class::Integer,
            Self::Long => Class::Long,
            Self::Float => Class::Float,
            Self::Double => Class::Double,
        }
    }

    pub const fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const INT: Type = Type::Primitive(Primitive::Int);
    pub const LONG: Type = Type::Primitive(Primitive::Long);
    pub const DOUBLE: Type = Type::Primitive(Primitive::Double);
    pub const OBJECT: Type = Type::Object(Class::Object);
    pub const STRING: Type = Type::Object(Class::String);
    pub const BYTES: Type = Type::Array(Element::Primitive(Primitive::Byte));

    pub const fn primitive(self) -> Option<Primitive> {
        match self {
            Type::Primitive(primitive) => Some(primitive),
            _ => None,
        }
    }

    /// The primitive that this type is, or that it boxes.
    pub fn unboxed(self) -> Option<Primitive> {
        match self {
            Type::Object(class) => Primitive::ALL.into_iter().find(|it| it.boxed() == class),
            other => other.primitive(),
        }
    }

    /// Whether every value of this type is one of `other`, with no conversion.
    pub fn is_subtype_of(self, other: Type) -> bool {
        match (self, other) {
            (Type::Primitive(_), _) | (_, Type::Primitive(_)) => self == other,
            (Type::Null, _) | (_, Type::OBJECT) => true,
            (Type::Object(from), Type::Object(to))
            | (Type::Array(Element::Object(from)), Type::Array(Element::Object(to))) => {
                from.is_subclass_of(to)
            }
            _ => self == other,
        }
    }
}

impl From<Element> for Type {
    fn from(element: Element) -> Type {
        match element {
            Element::Primitive(primitive) => Type::Primitive(primitive),
            Element::Object(class) => Type::Object(class),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Type::Primitive(primitive) => f.write_str(primitive.name()),
            Type::Object(class) => f.write_str(class.simple_name()),
            Type::Array(element) => write!(f, "{}[]", Type::from(element)),
            Type::Null => f.write_str("null"),
        }
    }
}
