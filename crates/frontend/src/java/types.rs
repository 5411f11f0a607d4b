//! Java's relations between static types.

use rowsplit_javalib::{Class, Primitive, Type};

pub const DECIMAL: Type = Type::Object(Class::BigDecimal);
pub const NUMBER: Type = Type::Object(Class::Number);

/// The numeric primitive, `char` included, that a type is or boxes.
pub fn numeric(ty: Type) -> Option<Primitive> {
    ty.unboxed().filter(|it| *it != Primitive::Boolean)
}

pub fn is_boolean(ty: Type) -> bool {
    ty.unboxed() == Some(Primitive::Boolean)
}

/// Whether a primitive converts without a cast.
pub fn widens(from: Primitive, to: Primitive) -> bool {
    use Primitive::*;
    match (from, to) {
        _ if from == to => true,
        (Boolean, _) | (_, Boolean | Char) => false,
        _ => (from as u8) < (to as u8),
    }
}

/// The type in which an operator computes on two numeric primitives.
pub fn promoted(left: Primitive, right: Primitive) -> Primitive {
    let wider = if widens(left, right) { right } else { left };
    if widens(wider, Primitive::Int) { Primitive::Int } else { wider }
}

/// Whether a value passes with no boxing or unboxing.
pub fn passes_strictly(from: Type, to: Type) -> bool {
    match (from, to) {
        (Type::Primitive(from), Type::Primitive(to)) => widens(from, to),
        _ => from.is_subtype_of(to),
    }
}

/// Whether a value passes, with boxing or unboxing if need be.
pub fn passes(from: Type, to: Type) -> bool {
    match to {
        Type::Primitive(to) => from.unboxed().is_some_and(|from| widens(from, to)),
        _ => crate::lowering::boxed(from).is_subtype_of(to),
    }
}

/// Whether one object could have both types.
pub fn overlaps(left: Type, right: Type) -> bool {
    use Class::*;
    let is_open = |ty| matches!(ty, Type::Object(Comparable | CharSequence | Number | Collection));
    left.is_subtype_of(right) || right.is_subtype_of(left) || (is_open(left) && is_open(right))
}

/// The nearest type that objects of both types have.
pub fn common_supertype(left: Type, right: Type) -> Type {
    if left.is_subtype_of(right) {
        return right;
    }
    if right.is_subtype_of(left) {
        return left;
    }
    let Type::Object(class) = left else { return Type::OBJECT };
    (class.parents().iter())
        .map(|parent| common_supertype(Type::Object(*parent), right))
        .find(|it| *it != Type::OBJECT)
        .unwrap_or(Type::OBJECT)
}

/// "a String", "an int".
pub fn described(ty: Type) -> String {
    let name = ty.to_string();
    match ty {
        Type::Null => name,
        _ if name.starts_with(['A', 'E', 'I', 'O', 'i']) => format!("an {name}"),
        _ => format!("a {name}"),
    }
}
