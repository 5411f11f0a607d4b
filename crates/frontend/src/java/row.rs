//! Binds calls of Hop's `row` helper to the columns.

use rowsplit_javalib::{Class, Element, Type, Value};

use super::checker::Checker;
use crate::Span;
use crate::builtins::Builtin;
use crate::builtins::object::{CONCAT, SAME_VALUE};
use crate::builtins::row::FIELD_INDEX;
use crate::ir::{Comparison, NodeId, Op};
use crate::lowering::{Checked, Operand, Place};

impl Checker<'_, '_> {
    pub fn row_call(
        &mut self,
        method: &'static Builtin,
        mut name: NodeId,
        span: Span,
    ) -> Checked<NodeId> {
        if matches!(self.out.graph[name].op, Op::Call(it) if std::ptr::eq(it, &CONCAT)) {
            name = self.out.folded(name);
        }
        let place = match self.out.graph.as_constant(name) {
            Some(Value::String(text)) => {
                let at = self.out.graph[name].span;
                Place::find_ignoring_case(self.out.columns, &text.to_string_lossy(), at)?
            }
            Some(_) => None,
            None => return self.computed_field(method, name, span),
        };
        self.ask(method, place.as_ref(), span)
    }

    /// A binary search on the name's place among the columns, so that a row reads only one.
    fn computed_field(
        &mut self,
        method: &'static Builtin,
        name: NodeId,
        span: Span,
    ) -> Checked<NodeId> {
        let mut answers = vec![self.ask(method, None, span)?];
        let mut names = Vec::new();
        for column in self.out.columns {
            let place = Place::find(self.out.columns, &column.name, span)?;
            if let Some(place) = place.filter(|it| it.check_wholly_allowed(span).is_ok()) {
                answers.push(self.ask(method, Some(&place), span)?);
                names.push(self.out.graph.constant(&*column.name, Type::STRING, span));
            }
        }

        let strings = Type::Array(Element::Object(Class::String));
        let names = self.out.graph.add(Op::Array, names, strings, span);
        let names = self.out.folded(names);
        let index = self.out.graph.call(&FIELD_INDEX, [name, names], span);
        self.out.share(index, answers.len())?;
        Ok(match method.name {
            "exists" => {
                let absent = self.out.graph.constant(Value::Int(-1), Type::INT, span);
                self.out.graph.test(Op::Compare(Comparison::NotEqual), [index, absent], span)
            }
            _ => self.pick(index, -1, &answers, span),
        })
    }

    /// The answer at `index`, where the first is at `lowest`.
    fn pick(&mut self, index: NodeId, lowest: i32, answers: &[NodeId], span: Span) -> NodeId {
        if let [only] = *answers {
            return only;
        }
        let (low, high) = answers.split_at(answers.len() / 2);
        let middle = lowest + low.len() as i32;
        let bound = self.out.graph.constant(Value::Int(middle), Type::INT, span);
        let is_low = self.out.graph.test(Op::Compare(Comparison::Less), [index, bound], span);
        let (low, high) =
            (self.pick(index, lowest, low, span), self.pick(index, middle, high, span));
        self.out.graph.add(Op::If, [is_low, low, high], self.ty(low), span)
    }

    fn ask(
        &mut self,
        method: &'static Builtin,
        place: Option<&Place>,
        span: Span,
    ) -> Checked<NodeId> {
        let Some(place) = place else {
            let name = self.out.graph.constant(Value::Null, Type::Null, span);
            let absent = self.out.graph.call(method, [name], span);
            return Ok(self.out.folded(absent));
        };
        if method.name == "exists" {
            return Ok(self.out.graph.boolean(true, span));
        }
        Ok(match (self.out.field(place, span)?, method.result) {
            (field, Type::BOOLEAN) => self.has_no_value(field, span),
            (cell @ Operand::Cell(..), Type::STRING) => self.out.read_text(cell),
            (Operand::Typed(value), Type::Object(class)) => self.out.convert(value, class),
            (cell, ty) => self.out.read(cell, ty),
        })
    }

    fn has_no_value(&mut self, field: Operand, span: Span) -> NodeId {
        let value = self.out.read_text(field);
        let graph = &mut self.out.graph;
        let value = graph.to_object(value);
        let is_null = graph.test(Op::IsNull, [value], span);
        if graph[value].ty != Type::STRING {
            return is_null;
        }
        let empty = graph.constant("", Type::STRING, span);
        let is_empty = graph.call(&SAME_VALUE, [value, empty], span);
        graph.test(Op::Any, [is_null, is_empty], span)
    }
}
