//! The commonest routines as plain Java, which has vector code and counts as a guard.

use rowsplit_javalib::talend::dates::Unit;
use rowsplit_javalib::{Class, Type, Value};

use crate::Span;
use crate::builtins::{Builtin, Varies, find};
use crate::ir::{Arithmetic, Comparison, Graph, NodeId, Op};

/// The most nodes of an argument that is evaluated more than once.
const SHARED_NODES: usize = 8;
const DATE: Type = Type::Object(Class::Date);

pub fn inlined(
    graph: &mut Graph,
    (class, routine): (Class, &'static Builtin),
    arguments: &[NodeId],
    span: Span,
) -> Option<NodeId> {
    match (class, routine.name, arguments) {
        (Class::Relational, "ISNULL", _) => Some(graph.test(Op::IsNull, arguments, span)),
        (Class::Relational, "isNull", _) => {
            let is_null = graph.test(Op::IsNull, arguments, span);
            let [one, zero] = [1, 0].map(|it| graph.constant(Value::Int(it), Type::INT, span));
            Some(graph.add(Op::If, [is_null, one, zero], Type::INT, span))
        }
        (Class::Relational, "NOT", _) => Some(graph.test(Op::Not, arguments, span)),
        (Class::StringHandling | Class::TalendDate, ..) if may_be_repeated(graph, arguments) => {
            Inliner { graph, span }.guarded(routine, arguments)
        }
        _ => None,
    }
}

struct Inliner<'a> {
    graph: &'a mut Graph,
    span: Span,
}

impl Inliner<'_> {
    /// `a == null || b == null ? routine(a, b) : a.method(b)`.
    fn guarded(&mut self, routine: &'static Builtin, arguments: &[NodeId]) -> Option<NodeId> {
        let plain = self.without_nulls(routine.name, arguments)?;
        let (graph, span) = (&mut *self.graph, self.span);
        let is_nullable = |it: &NodeId| {
            graph[*it].ty.primitive().is_none()
                && graph.as_constant(*it).is_none_or(|it| it.is_null())
        };
        let nullable: Vec<_> = arguments.iter().copied().filter(is_nullable).collect();
        let mut on_null = arguments.to_vec();
        // With only one to be null, that call is a constant.
        if let [only] = nullable[..] {
            let null = graph.constant(Value::Null, graph[only].ty, span);
            on_null.iter_mut().filter(|it| **it == only).for_each(|it| *it = null);
        }
        let nulls: Vec<_> = nullable.iter().map(|&it| graph.test(Op::IsNull, [it], span)).collect();
        let branches =
            [graph.test(Op::Any, nulls, span), graph.call(routine, on_null, span), plain];
        Some(graph.add(Op::If, branches, routine.result, span))
    }

    fn without_nulls(&mut self, routine: &str, arguments: &[NodeId]) -> Option<NodeId> {
        match (routine, arguments) {
            ("LEN", _) => self.method(Class::String, "length", &[], arguments),
            ("TRIM", _) => self.method(Class::String, "trim", &[], arguments),
            ("UPCASE", _) => self.method(Class::String, "toUpperCase", &[], arguments),
            ("DOWNCASE", _) => self.method(Class::String, "toLowerCase", &[], arguments),
            ("INDEX", _) => self.method(Class::String, "indexOf", &[Type::STRING], arguments),
            ("LEFT", &[text, count]) => {
                let length = self.method(Class::String, "length", &[], &[text])?;
                let is_short =
                    self.graph.test(Op::Compare(Comparison::Less), [length, count], self.span);
                let zero = self.graph.constant(Value::Int(0), Type::INT, self.span);
                let start =
                    self.method(Class::String, "substring", &[Type::INT; 2], &[text, zero, count])?;
                Some(self.graph.add(Op::If, [is_short, text, start], Type::STRING, self.span))
            }
            ("compareDate", [_, _]) => self.method(Class::Date, "compareTo", &[DATE], arguments),
            ("diffDate", &[later, earlier, ref unit @ ..]) => {
                let unit = unit.first().map_or(Some("dd"), |&it| self.graph.as_str(it))?;
                let each = Unit::named(unit.into()).ok()?.millis()?;
                let each = self.graph.constant(Value::Long(each), Type::LONG, self.span);
                let [later, earlier] =
                    [later, earlier].map(|it| self.method(Class::Date, "getTime", &[], &[it]));
                let elapsed = self.arithmetic(Arithmetic::Subtract, [later?, earlier?]);
                Some(self.arithmetic(Arithmetic::Divide, [elapsed, each]))
            }
            ("getPartOfDate", &[part, date]) => {
                let getter = match self.graph.as_str(part)? {
                    "MONTH" => "getMonth",
                    "DAY_OF_MONTH" => "getDate",
                    _ => return None,
                };
                self.method(Class::Date, getter, &[], &[date])
            }
            _ => None,
        }
    }

    fn method(
        &mut self,
        class: Class,
        name: &str,
        parameters: &[Type],
        arguments: &[NodeId],
    ) -> Option<NodeId> {
        Some(self.graph.call(find(class, name, parameters)?, arguments, self.span))
    }

    fn arithmetic(&mut self, op: Arithmetic, operands: [NodeId; 2]) -> NodeId {
        self.graph.add(Op::Arithmetic(op), operands, Type::LONG, self.span)
    }
}

fn may_be_repeated(graph: &Graph, arguments: &[NodeId]) -> bool {
    let mut pending = arguments.to_vec();
    for _ in 0..=SHARED_NODES {
        let Some(node) = pending.pop().map(|it| &graph[it]) else { return true };
        if matches!(node.op, Op::Call(_)) && node.varies() == Varies::ByRow {
            break;
        }
        pending.extend(&node.operands);
    }
    false
}
