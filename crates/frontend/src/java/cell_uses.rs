//! The type that each use gives an undeclared column of a text file.

use rowsplit_javalib::{Class, Element, Primitive, Type, Value};

use super::calls::Call;
use super::casts::number_method;
use super::checker::Checker;
use super::overloads::{Arity, Overload, candidates};
use super::types::{DECIMAL, NUMBER, numeric, passes};
use crate::CellFormat;
use crate::builtins::operators::{EXACT_INT, EXACT_LONG, NUMBER_AMONG, NUMBER_LIKE, mixed_math};
use crate::builtins::{Builtin, Intrinsic, Kind};
use crate::ir::{NodeId, Op};
use crate::lowering::{Operand, boxed};

/// The classes that a cell can be. The first that has a method is the one that a call means.
pub const RECEIVERS: [Class; 10] = [
    Class::String,
    Class::Number,
    Class::BigDecimal,
    Class::Date,
    Class::Timestamp,
    Class::Boolean,
    Class::JsonNode,
    Class::Uuid,
    Class::Double,
    Class::InetAddress,
];

impl Checker<'_, '_> {
    /// An operand where the type `to` is expected. The caller checks that it got that.
    pub fn read_for(&mut self, operand: Operand, to: Type) -> NodeId {
        match (operand, numeric(to)) {
            (Operand::Cell(..), _) if is_readable(to) => self.out.read(operand, boxed(to)),
            (Operand::Mixed(node), _) if to == DECIMAL => self.decimal_of(node),
            (Operand::Mixed(node), Some(to)) => {
                let conversion = match to {
                    Primitive::Int => Some(&EXACT_INT),
                    Primitive::Long => Some(&EXACT_LONG),
                    _ => number_method(to).filter(|_| to.is_floating()),
                };
                let span = self.out.graph[node].span;
                conversion.map_or(node, |it| self.out.graph.call(it, [node], span))
            }
            _ => self.out.settle(operand),
        }
    }

    /// The operands of `==` or the branches of `?:`, where a cell takes the other's kind of type.
    pub fn read_beside_each_other(&mut self, [left, right]: [Operand; 2]) -> [Operand; 2] {
        [self.read_beside(left, right), self.read_beside(right, left)]
    }

    /// The operands of arithmetic or of ordering, where two cells are numbers.
    pub fn read_as_numbers(&mut self, operands: [Operand; 2]) -> [Operand; 2] {
        match operands {
            [Operand::Cell(..), Operand::Cell(..)] => {
                operands.map(|it| Operand::Mixed(self.out.read(it, NUMBER)))
            }
            _ => self.read_beside_each_other(operands),
        }
    }

    /// `group == 'A'` compares text, and not the number 65.
    pub fn char_as_text_beside_cell(&mut self, operands: [Operand; 2]) -> [Operand; 2] {
        let has_cell = operands.iter().any(|it| matches!(it, Operand::Cell(..)));
        operands.map(|operand| {
            let node = &self.out.graph[operand.node()];
            match has_cell && node.ty == Type::Primitive(Primitive::Char) {
                true => Operand::Typed(self.concatenate(vec![operand], node.span)),
                false => operand,
            }
        })
    }

    /// The format of a `?:` between cells or null, whose own use will type it.
    pub fn shared_cell_format(&self, branches: [Operand; 2]) -> Option<CellFormat> {
        match branches {
            [Operand::Cell(_, format), Operand::Cell(_, other)] => {
                (format == other).then_some(format)
            }
            [Operand::Cell(_, format), other] | [other, Operand::Cell(_, format)] => {
                (self.ty(other.node()) == Type::Null).then_some(format)
            }
            _ => None,
        }
    }

    pub fn read_receiver(&mut self, receiver: Operand, call: &mut Call) -> NodeId {
        let is_cell = matches!(receiver, Operand::Cell(..));
        match (receiver, call.name, &mut call.arguments[..]) {
            (Operand::Typed(node), ..) => node,
            (_, "equals", [other]) => self.read_to_equal(receiver, *other),
            (_, "compareTo", [other]) if self.is_number(*other) => {
                *other = Operand::Typed(self.decimal_of(other.node()));
                self.read_for(receiver, DECIMAL)
            }
            (_, "compareTo" | "before" | "after", [Operand::Typed(other)]) if is_cell => {
                match self.ty(*other) {
                    Type::STRING | Type::Null if call.name != "compareTo" => {
                        self.read_for(receiver, Type::Object(Class::Date))
                    }
                    ty => self.read_for(receiver, ty),
                }
            }
            (_, "toString", []) => self.out.read_text(receiver),
            (_, name, arguments) => {
                let fits = |builtin: &&'static Builtin| {
                    builtin.kind == Kind::Method && self.may_take(builtin, arguments).is_some()
                };
                let classes = RECEIVERS.map(Type::Object).into_iter().zip(RECEIVERS);
                let mut classes = classes.filter(|(ty, _)| is_cell || ty.is_subtype_of(NUMBER));
                let class =
                    (classes.clone().find(|(_, it)| candidates(*it, name).iter().any(fits)))
                        .or_else(|| classes.find(|(_, it)| !candidates(*it, name).is_empty()));
                let read = self.read_for(receiver, class.map_or(Type::OBJECT, |(ty, _)| ty));
                self.out.graph.to_object(read)
            }
        }
    }

    /// A call that no one overload serves, since its numbers may be whole or fractional.
    pub fn call_on_cells(&mut self, call: &Call) -> Option<Operand> {
        if call.arguments.iter().all(|it| matches!(it, Operand::Typed(_))) {
            return None;
        }
        if let (DECIMAL, "valueOf", &[number]) =
            (Type::Object(call.class), call.name, &call.arguments[..])
        {
            return Some(Operand::Typed(self.read_for(number, DECIMAL)));
        }
        let builtin = mixed_math(call.name).filter(|_| call.class == Class::Math)?;
        let is_plain_number = |it: &Operand| match *it {
            Operand::Typed(node) => numeric(self.ty(node)).is_some_and(|it| it != Primitive::Char),
            _ => true,
        };
        if call.arguments.len() != builtin.parameters.len()
            || !call.arguments.iter().all(is_plain_number)
        {
            return None;
        }
        let as_number = |it: &Operand| {
            let number = self.out.read(*it, NUMBER);
            self.out.graph.to_object(number)
        };
        let numbers: Vec<_> = call.arguments.iter().map(as_number).collect();
        let node = self.out.graph.call(builtin, numbers, call.span);
        Some(if builtin.result == NUMBER { Operand::Mixed(node) } else { Operand::Typed(node) })
    }

    pub fn read_arguments(&mut self, call: &Call, candidates: &[&'static Builtin]) -> Vec<NodeId> {
        if call.arguments.iter().all(|it| matches!(it, Operand::Typed(_))) {
            return call.arguments.iter().map(|it| it.node()).collect();
        }
        let is = |intrinsic| candidates.iter().any(|it| it.traits.intrinsic == Some(intrinsic));
        let members = call.receiver.and_then(|it| self.members_of(it));
        match (call.receiver, &call.arguments[..], members) {
            (Some(receiver), &[other], _) if call.name == "equals" => {
                return vec![self.read_to_equal(other, Operand::Typed(receiver))];
            }
            (None, &[left, right], _) if is(Intrinsic::ObjectsEquals) => {
                return vec![self.read_to_equal(left, right), self.read_to_equal(right, left)];
            }
            (None, &[left, right], _) if call.name == "requireNonNullElse" => {
                return self.read_beside_each_other([left, right]).map(Operand::node).into();
            }
            (_, &[sought], Some(array)) if call.name != "get" => {
                return vec![self.read_to_find(sought, array)];
            }
            _ => {}
        }
        let overloads: Vec<_> =
            candidates.iter().filter_map(|it| self.may_take(it, &call.arguments)).collect();
        let read = |(position, &argument): (usize, &Operand)| {
            let types = overloads.iter().map(|it| it.parameter(position));
            let best =
                types.filter_map(|ty| Some((preference(argument, ty)?, ty))).min_by_key(|it| it.0);
            self.read_for(argument, best.map_or(Type::OBJECT, |it| it.1))
        };
        call.arguments.iter().enumerate().map(read).collect()
    }

    fn read_beside(&mut self, operand: Operand, other: Operand) -> Operand {
        let Operand::Cell(..) = operand else { return operand };
        let ty = self.ty(other.node());
        match other {
            Operand::Cell(..) => Operand::Typed(self.out.settle(operand)),
            _ if ty.unboxed() == Some(Primitive::Double) => {
                Operand::Typed(self.out.read(operand, boxed(ty)))
            }
            _ if self.is_number(other) => self.read_number(operand),
            _ => Operand::Typed(self.read_for(operand, ty)),
        }
    }

    /// A constant cell, such as a variable of Talend's, is whole or fractional on every row.
    fn read_number(&mut self, cell: Operand) -> Operand {
        let number = self.out.read(cell, NUMBER);
        let number = self.out.folded(number);
        let graph = &mut self.out.graph;
        match graph.as_constant(number).filter(|it| !it.is_null()) {
            Some(value) => {
                let (ty, value) = (value.runtime_type(), rowsplit_javalib::OwnedValue::from(value));
                Operand::Typed(graph.constant(value, ty, graph[number].span))
            }
            None => Operand::Mixed(number),
        }
    }

    /// Whether this is a number from cells, or a primitive one or its box.
    fn is_number(&self, operand: Operand) -> bool {
        let ty = self.ty(operand.node());
        ty == NUMBER || numeric(ty).is_some_and(|it| it != Primitive::Char)
    }

    /// One side of `equals`, in the class of the other.
    fn read_to_equal(&mut self, operand: Operand, other: Operand) -> NodeId {
        match other {
            Operand::Cell(..) if matches!(operand, Operand::Cell(..)) => self.out.settle(operand),
            Operand::Cell(..) | Operand::Mixed(_) => self.read_in_class(operand, NUMBER),
            Operand::Typed(other) => self.read_in_class(operand, boxed(self.ty(other))),
        }
    }

    fn read_to_find(&mut self, sought: Operand, array: NodeId) -> NodeId {
        let ty = self.member_type(array);
        if ty != NUMBER || !matches!(self.ty(array), Type::Array(Element::Object(_))) {
            return self.read_in_class(sought, ty);
        }
        let number = self.out.read(sought, NUMBER);
        let is_flat = |it: &NodeId| {
            self.out.graph[*it].operands.iter().all(|it| self.out.graph[*it].operands.is_empty())
        };
        let members = &self.out.graph[array];
        match matches!(members.op, Op::Array) && members.operands.iter().all(is_flat) {
            true => {
                self.out.graph.call(&NUMBER_AMONG, [number, array], self.out.graph[number].span)
            }
            false => number,
        }
    }

    /// A number that does not fit the class is no error: it just equals nothing of that class.
    fn read_in_class(&mut self, operand: Operand, class: Type) -> NodeId {
        let primitive = numeric(class).filter(|it| *it != Primitive::Char && !it.is_floating());
        let example = match (operand, class) {
            (Operand::Typed(node), _) => return node,
            (_, NUMBER) => Some(Value::Long(0)),
            (Operand::Mixed(_), _) => numeric(class).and_then(|it| Value::Int(0).convert(it)),
            _ => primitive.and_then(|it| Value::Int(0).convert(it)),
        };
        let Some(example) = example else { return self.read_for(operand, class) };
        let number = self.out.read(operand, NUMBER);
        let span = self.out.graph[number].span;
        let example = self.out.graph.constant(example, example.runtime_type(), span);
        self.out.graph.call(&NUMBER_LIKE, [number, example], span)
    }

    /// How `builtin` takes these arguments, if their cells are read to suit it.
    fn may_take(&self, builtin: &'static Builtin, arguments: &[Operand]) -> Option<Overload> {
        let fits = |overload: Overload, (position, argument): (usize, &Operand)| match *argument {
            Operand::Typed(node) => passes(self.ty(node), overload.parameter(position)),
            untyped => preference(untyped, overload.parameter(position)).is_some(),
        };
        [Arity::Fixed, Arity::Variable].map(|arity| Overload { builtin, arity }).into_iter().find(
            |it| {
                it.takes(arguments.len())
                    && arguments.iter().enumerate().all(|argument| fits(*it, argument))
            },
        )
    }
}

fn is_readable(ty: Type) -> bool {
    ty.unboxed().is_some()
        || ty == Type::BYTES
        || matches!(ty, Type::Object(it) if RECEIVERS.contains(&it) || it == Class::CharSequence)
}

/// How well a parameter suits a cell or a number from cells; lower is better. A type that loses
/// nothing comes first.
fn preference(argument: Operand, parameter: Type) -> Option<u8> {
    let is_cell = matches!(argument, Operand::Cell(..));
    match (parameter, numeric(parameter)) {
        (Type::Object(Class::String | Class::CharSequence), _) => is_cell.then_some(0),
        (Type::OBJECT | NUMBER | DECIMAL, _) => Some(1),
        (Type::Object(Class::Timestamp), _) => is_cell.then_some(1),
        (_, Some(Primitive::Double)) => Some(2),
        (_, Some(Primitive::Long)) => Some(3),
        (_, Some(Primitive::Char)) => is_cell.then_some(4),
        (_, Some(Primitive::Int | Primitive::Float)) => Some(5),
        _ => (is_cell && is_readable(parameter)).then_some(6),
    }
}
