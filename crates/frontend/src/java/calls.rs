//! Calls of methods and constructors.

use rowsplit_javalib::{Class, Element, Primitive, Type};

use super::checker::Checker;
use super::names::Meaning;
use super::overloads::{Arity, Choice, Overload, candidates, choose, signature};
use super::slips;
use super::syntax::{ExpressionId, TypeName};
use super::types::{DECIMAL, common_supertype, described, numeric, overlaps};
use crate::builtins::{Builtin, Intrinsic, Kind, groups, members};
use crate::ir::{NodeId, Op};
use crate::lowering::{Checked, Operand, boxed};
use crate::suggest::{listed, nearest};
use crate::{Diagnostic, Span};

/// A call whose receiver and arguments have been checked.
pub struct Call<'n> {
    pub class: Class,
    /// `None` for a static method or a constructor.
    pub receiver: Option<NodeId>,
    pub name: &'n str,
    pub name_span: Span,
    pub arguments: Vec<Operand>,
    pub span: Span,
}

impl Checker<'_, '_> {
    pub fn call(
        &mut self,
        target: Option<ExpressionId>,
        name_span: Span,
        arguments: &[ExpressionId],
        span: Span,
    ) -> Checked<Operand> {
        let name = &*self.identifier(name_span);
        let target = target.ok_or_else(|| without_receiver(name, name_span))?;
        if let Some(owner) = self.bare_name(target).filter(|it| self.scope.has_methods(it)) {
            let arguments = self.operands(arguments)?;
            return self.scope.call(self.out, &owner, name, &arguments, span);
        }
        let target_span = self.tree.span(target);
        let (class, receiver) = match self.meaning(target)? {
            Meaning::Class(class) => (class, None),
            Meaning::Package(package) => {
                return Err(self.unknown_owner(&package, name, arguments.len(), target_span));
            }
            value => (Class::Object, Some(self.value_of(value, target_span)?)),
        };
        let arguments = self.operands(arguments)?;
        let mut call = Call { class, receiver: None, name, name_span, arguments, span };
        if let Some(receiver) = receiver {
            let receiver = self.read_receiver(receiver, &mut call);
            call.receiver = Some(receiver);
            call.class = match self.ty(receiver) {
                Type::Object(class) => class,
                Type::Array(_) => Class::Object,
                ty => {
                    let message = format!("{} has no methods", described(ty));
                    return Err(Diagnostic::new(name_span, message)
                        .with_help("compare primitives with `==`, `<` and `>`"));
                }
            };
        }
        self.invoke(call)
    }

    pub fn construct(
        &mut self,
        ty: TypeName,
        arguments: &[ExpressionId],
        span: Span,
    ) -> Checked<Operand> {
        let class = match self.named_type(ty)? {
            Type::Object(class) if !candidates(class, "new").is_empty() => class,
            other => {
                return Err(Diagnostic::new(
                    ty.span,
                    format!("`new {other}(..)` is not supported"),
                ));
            }
        };
        let arguments = self.operands(arguments)?;
        self.invoke(Call {
            class,
            receiver: None,
            name: "new",
            name_span: ty.span,
            arguments,
            span,
        })
    }

    /// The array that a list or a set is written as, which tells what generics would.
    pub fn members_of(&self, collection: NodeId) -> Option<NodeId> {
        let node = &self.out.graph[collection];
        match node.operands[..] {
            [only] if matches!(self.ty(only), Type::Array(_)) => Some(only),
            _ => None,
        }
        .filter(|_| node.ty.is_subtype_of(Type::Object(Class::Collection)))
    }

    pub fn member_type(&self, array: NodeId) -> Type {
        let node = &self.out.graph[array];
        match (&node.op, node.ty) {
            (Op::Array, Type::Array(Element::Object(Class::Object))) => {
                self.common_type(&node.operands)
            }
            (_, Type::Array(element)) => element.into(),
            _ => Type::OBJECT,
        }
    }

    fn common_type(&self, nodes: &[NodeId]) -> Type {
        let common = nodes.iter().map(|it| boxed(self.ty(*it))).fold(Type::Null, common_supertype);
        if common == Type::Null { Type::OBJECT } else { common }
    }

    fn operands(&mut self, expressions: &[ExpressionId]) -> Checked<Vec<Operand>> {
        expressions.iter().map(|it| self.operand(*it)).collect()
    }

    fn invoke(&mut self, call: Call) -> Checked<Operand> {
        let candidates = candidates(call.class, call.name);
        if candidates.is_empty() {
            return Err(no_method(&call));
        }
        if let Some(result) = self.call_on_cells(&call) {
            return Ok(result);
        }
        let arguments = self.read_arguments(&call, &candidates);
        let types: Vec<_> = arguments.iter().map(|it| self.ty(*it)).collect();
        let overload = match choose(&candidates, &types) {
            Choice::One(overload) => overload,
            Choice::None => return Err(self.no_overload(&call, &candidates, &arguments)),
            Choice::Ambiguous(rivals) => {
                let message = format!("this call could mean {}", signatures(&call, &rivals));
                return Err(Diagnostic::new(call.span, message).with_help("cast an argument"));
            }
        };
        let builtin = overload.builtin;
        let mut operands = self.receiver_for(builtin, &call)?;
        operands.extend(self.pass(overload, arguments, call.span));
        if call.class == Class::Row {
            return self.row_call(builtin, operands[0], call.span).map(Operand::Typed);
        }
        if let Some(node) =
            self.scope.inlined(self.out, (call.class, builtin), &operands, call.span)
        {
            return Ok(Operand::Typed(node));
        }
        self.warn_of_hopeless_equals(&call, builtin, &operands);
        let generic_result = self.generic_result(&call, builtin, &operands);
        let node = self.out.graph.call(builtin, operands, call.span);
        Ok(Operand::Typed(match generic_result {
            Some(ty) => self.out.graph.add(Op::Cast, [node], ty, call.span),
            None => node,
        }))
    }

    fn receiver_for(&self, builtin: &Builtin, call: &Call) -> Checked<Vec<NodeId>> {
        let (class, name) = (call.class.simple_name(), call.name);
        let is_plain =
            |node: NodeId| matches!(self.out.graph[node].op, Op::Field(_) | Op::Constant(_));
        let (message, help) = match (builtin.kind, call.receiver) {
            (Kind::Method, Some(receiver)) => return Ok(vec![receiver]),
            (Kind::Method, None) => {
                ("is not static", format!("call it on a value: field.{name}(..)"))
            }
            // Java evaluates such a receiver and drops it, which only a plain one makes harmless.
            (_, Some(receiver)) if !is_plain(receiver) => {
                ("is static", format!("write {class}.{name}(..)"))
            }
            _ => return Ok(Vec::new()),
        };
        Err(Diagnostic::new(call.name_span, format!("`{name}` {message}")).with_help(help))
    }

    fn pass(&mut self, overload: Overload, mut arguments: Vec<NodeId>, span: Span) -> Vec<NodeId> {
        for (position, argument) in arguments.iter_mut().enumerate() {
            *argument = self.coerce(*argument, overload.parameter(position));
        }
        if let (Arity::Variable, [fixed @ .., array]) =
            (overload.arity, overload.builtin.written_parameters())
        {
            let members = arguments.split_off(fixed.len());
            arguments.push(self.out.graph.add(Op::Array, members, array.ty, span));
        }
        arguments
    }

    /// What javac infers for a result that the table declares as `Object`.
    fn generic_result(&self, call: &Call, builtin: &Builtin, operands: &[NodeId]) -> Option<Type> {
        let inferred = match (call.class, call.name) {
            _ if builtin.result != Type::OBJECT => return None,
            (Class::Objects, "requireNonNull") => self.common_type(&operands[..1]),
            (Class::Objects, "requireNonNullElse") => self.common_type(operands),
            _ => self.member_type(self.members_of(call.receiver?)?),
        };
        Some(inferred).filter(|it| *it != Type::OBJECT)
    }

    fn warn_of_hopeless_equals(&mut self, call: &Call, builtin: &Builtin, operands: &[NodeId]) {
        let &[left, right] = operands else { return };
        let left_type = match builtin.traits.intrinsic {
            Some(Intrinsic::Equals | Intrinsic::ObjectsEquals) => self.ty(left),
            Some(Intrinsic::CollectionContains) => {
                self.members_of(left).map_or(Type::OBJECT, |it| self.member_type(it))
            }
            _ => return,
        };
        let right_type = self.ty(right);
        if overlaps(left_type, right_type) {
            return;
        }
        let is_number = |ty| numeric(ty).is_some_and(|it| it != Primitive::Char) || ty == DECIMAL;
        let help = match (is_number(left_type), is_number(right_type)) {
            (true, true) if call.name == "contains" => Some(format!(
                "write each member as {}: 5L is a Long, 5.0 a Double",
                described(right_type)
            )),
            (true, true) => Some("compare numbers with `==`".to_owned()),
            _ => (self.conversion_help(left, right_type).filter(|_| self.is_literal(left)))
                .or_else(|| self.conversion_help(right, left_type)),
        };
        let (left, right) = (described(left_type), described(right_type));
        let message = format!("`{}` is always false here: {left} never equals {right}", call.name);
        self.out.warn(Diagnostic { help, ..Diagnostic::new(call.span, message) });
    }

    fn no_overload(
        &self,
        call: &Call,
        candidates: &[&'static Builtin],
        arguments: &[NodeId],
    ) -> Diagnostic {
        let types: Vec<_> = arguments.iter().take(8).map(|it| self.ty(*it).to_string()).collect();
        let message = format!("`{}` does not take ({})", written_name(call), types.join(", "));
        let mut help = format!("write {}", signatures(call, candidates));
        let mut same_arity = (candidates.iter().map(|it| it.written_parameters()))
            .filter(|parameters| parameters.len() == arguments.len());
        let conversion = same_arity.find_map(|parameters| {
            (arguments.iter().zip(parameters)).find_map(|(it, to)| self.conversion_help(*it, to.ty))
        });
        help.extend(conversion.map(|it| format!(": {}", it.trim_start_matches("write "))));
        Diagnostic::new(Span::new(call.name_span.start, call.span.end), message).with_help(help)
    }

    /// The target of a call that is no field. A capitalised one is likely meant as a class.
    fn unknown_owner(&self, owner: &str, method: &str, arity: usize, span: Span) -> Diagnostic {
        let fields = self.out.columns.iter().filter(|it| it.allowed).map(|it| &*it.name);
        let is_like_field = self.out.columns.iter().any(|it| it.name == owner)
            || !nearest(owner, fields, 0.9).is_empty()
            || candidates(Class::String, method)
                .iter()
                .any(|it| it.written_parameters().len() == arity);
        match owner.starts_with(char::is_uppercase) && !owner.contains('.') && !is_like_field {
            true => self.unknown_class(owner, span),
            false => self.unknown_name(owner, span),
        }
    }
}

fn written_name(call: &Call) -> String {
    match call.name {
        "new" => format!("new {}", call.class.simple_name()),
        name => name.to_owned(),
    }
}

fn signatures(call: &Call, builtins: &[&'static Builtin]) -> String {
    let name = written_name(call);
    listed(&builtins.iter().map(|it| signature(&name, it)).collect::<Vec<_>>(), "or")
}

fn no_method(call: &Call) -> Diagnostic {
    let Call { class, name, .. } = *call;
    let methods = members(class).filter(|(_, it)| matches!(it.kind, Kind::Method | Kind::Function));
    let synonym = slips::synonym(name).filter(|it| !candidates(class, it).is_empty());
    let near =
        synonym.map_or_else(|| nearest(name, methods.map(|(_, it)| it.name), 0.0), |it| vec![it]);
    let is_text_method = candidates(Class::String, name).iter().any(|it| it.kind == Kind::Method);
    let help = match class {
        _ if call.receiver.is_some()
            && members(Class::Row).any(|(owner, it)| owner == Class::Row && it.name == name) =>
        {
            "that is a method of the `row` helper, which a field named `row` hides".to_owned()
        }
        Class::Object if name == "length" => "an array's `length` has no brackets".to_owned(),
        _ if call.receiver.is_some() && is_text_method && synonym.is_none() => {
            format!("that is a method of String: write toString().{name}(..)")
        }
        _ => format!("the nearest: {}", listed(&near, "and")),
    };
    let message = format!("{} has no method `{name}`", class.simple_name());
    Diagnostic::new(call.name_span, message).with_help(help)
}

fn without_receiver(name: &str, span: Span) -> Diagnostic {
    slips::not_an_operator(name, span).unwrap_or_else(|| {
        let builtins = groups().flat_map(|group| group.builtins.iter().map(|it| (group.owner, it)));
        let mut namesakes = builtins.filter(|(_, it)| it.name.eq_ignore_ascii_case(name));
        let help = match namesakes.next() {
            _ if name == "if" => Some("write `test ? this : that`".to_owned()),
            Some((_, it)) if it.kind == Kind::Method => {
                Some(format!("write value.{}(..)", it.name))
            }
            Some((owner, it)) => Some(format!(
                "write {}.{}(..)",
                owner.full_name().trim_start_matches("java.lang."),
                it.name
            )),
            None => None,
        };
        let message =
            format!("there is no function `{name}`: a method needs a value or a class before it");
        Diagnostic { help, ..Diagnostic::new(span, message) }
    })
}
