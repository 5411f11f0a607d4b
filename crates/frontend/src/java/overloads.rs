//! Chooses among the builtins of one name, as Java does.

use rowsplit_javalib::{Class, Type};

use super::types::{passes, passes_strictly};
use crate::builtins::{Builtin, Kind, Passing, members};

#[derive(Clone, Copy)]
pub struct Overload {
    pub builtin: &'static Builtin,
    pub arity: Arity,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arity {
    Fixed,
    /// The last arguments are gathered into an array.
    Variable,
}

pub enum Choice {
    One(Overload),
    None,
    Ambiguous(Vec<&'static Builtin>),
}

/// The methods or constructors of this name, without those that a subclass overrides.
pub fn candidates(class: Class, name: &str) -> Vec<&'static Builtin> {
    let all: Vec<_> = members(class)
        .filter(|(owner, it)| match it.kind {
            Kind::Method | Kind::Function => it.name == name,
            Kind::Constructor => it.name == name && *owner == class,
            Kind::Constant | Kind::Internal => false,
        })
        .collect();
    let types = |builtin: &Builtin| builtin.written_parameters().iter().map(|it| it.ty);
    let is_hidden = |owner: Class, builtin: &Builtin| {
        // Comparable's parameter is generic, so any `compareTo` overrides it.
        let overrides = |other| owner == Class::Comparable || types(other).eq(types(builtin));
        (all.iter()).any(|&(it, other)| it != owner && it.is_subclass_of(owner) && overrides(other))
    };
    all.iter().filter(|(owner, it)| !is_hidden(*owner, it)).map(|(_, it)| *it).collect()
}

/// Java's three phases: without boxing, with it, and with variable arity.
pub fn choose(candidates: &[&'static Builtin], arguments: &[Type]) -> Choice {
    type Test = fn(Type, Type) -> bool;
    let phases: [(Arity, Test); 3] =
        [(Arity::Fixed, passes_strictly), (Arity::Fixed, passes), (Arity::Variable, passes)];
    for (arity, fits) in phases {
        let applicable: Vec<_> = (candidates.iter().map(|&builtin| Overload { builtin, arity }))
            .filter(|it| it.takes(arguments.len()))
            .filter(|it| arguments.iter().enumerate().all(|(at, ty)| fits(*ty, it.parameter(at))))
            .collect();
        let is_as_specific = |one: &Overload, other: &Overload| {
            let count = one.builtin.written_parameters().len().max(arguments.len());
            (0..count).all(|at| passes_strictly(one.parameter(at), other.parameter(at)))
        };
        match applicable
            .iter()
            .find(|one| applicable.iter().all(|other| is_as_specific(one, other)))
        {
            Some(best) => return Choice::One(*best),
            None if applicable.is_empty() => {}
            None => return Choice::Ambiguous(applicable.iter().map(|it| it.builtin).collect()),
        }
    }
    Choice::None
}

/// `substring(int, int)`.
pub fn signature(name: &str, builtin: &Builtin) -> String {
    let parameters = builtin.written_parameters().iter().map(|it| match it.passing {
        Passing::Varargs => it.ty.to_string().replace("[]", "..."),
        _ => it.ty.to_string(),
    });
    format!("{name}({})", parameters.collect::<Vec<_>>().join(", "))
}

impl Overload {
    pub fn takes(self, arguments: usize) -> bool {
        let parameters = self.builtin.written_parameters();
        let is_variable = parameters.last().is_some_and(|it| it.passing == Passing::Varargs);
        match self.arity {
            Arity::Fixed => arguments == parameters.len(),
            Arity::Variable => is_variable && arguments + 1 >= parameters.len(),
        }
    }

    /// The type of the argument at `position`, in a call that this `takes`.
    pub fn parameter(self, position: usize) -> Type {
        let parameters = self.builtin.written_parameters();
        let last = parameters.len() - 1;
        match parameters[position.min(last)].ty {
            Type::Array(element) if self.arity == Arity::Variable && position >= last => {
                element.into()
            }
            ty => ty,
        }
    }
}
