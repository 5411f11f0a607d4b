//! Plans the loop over live rows, for what vector code does not decide.

use rowsplit_frontend::builtins::{Cost, Intrinsic, Varies};
use rowsplit_frontend::ir::{FieldId, NodeId, Op};
use rowsplit_javalib::text::ByteClass;

use super::Lowering;
use super::combine::{any, choice};
use crate::emit::is_inlined;
use crate::facts::Fields;
use crate::plan::{Mask, MemoId, RowWork, Rows, Term};
use crate::text_test::{TextTest, cut_from};
use crate::{Logic, Meaning, Output, Routine, Storage, Whole};

/// The largest expression that gets a second loop for ASCII text, in nodes.
const ASCII_SIZE: usize = 48;

/// Longer text is not worth reading through only to learn that it is ASCII.
const ASCII_BYTES: usize = 128;

/// The most tests of a kernel that remember their outcomes.
const MEMOS: usize = 16;

impl Lowering<'_, '_> {
    /// A test, with no calls on the rows whose text is ASCII if that is all they were for.
    pub(super) fn each_row(&mut self, id: NodeId) -> Mask {
        let mut ascii = Vec::new();
        let is_small = self.unit.facts[id].size <= ASCII_SIZE;
        let cost = is_small.then(|| self.cost_on_ascii(id, &mut ascii));
        let Some(cost) = cost.filter(|it| *it < Cost::Medium as usize && !ascii.is_empty()) else {
            return self.by_calls(id);
        };
        let columns = ascii.iter().filter_map(|&field| self.text_field(field));
        let is_other = columns.flat_map(|it| {
            [it.length_within(ASCII_BYTES + 1, usize::MAX), it.has_byte(ByteClass::NOT_ASCII)]
        });
        let is_other = any(is_other.collect());
        let on_ascii = Rows { ascii, cost: cost + 1, ..self.rows(Output::Test(id)) };
        choice(is_other, self.by_calls(id), Logic::Leaf(Term::Rows(on_ascii)))
    }

    /// A test for any row. A costly one of a single column remembers the values that it has seen.
    pub(super) fn by_calls(&mut self, id: NodeId) -> Mask {
        let rows = |this: &Self| Logic::Leaf(Term::Rows(this.rows(Output::Test(id))));
        let remembered = self.worth_remembering(id).and_then(|field| {
            let memo = MemoId(self.unit.memos);
            self.unit.memos += 1;
            self.if_valid(field, self.on_null(id), |this| {
                let test = Box::new(rows(this));
                Some(Logic::Leaf(Term::Routine(Routine::Remember { field, test, memo })))
            })
        });
        remembered.unwrap_or_else(|| rows(self))
    }

    pub(super) fn rows(&self, output: Output) -> Rows {
        let id = output.node();
        let mut valid = Vec::new();
        self.nulls().valid_fields(id, &mut valid);
        valid.sort_unstable();
        valid.dedup();
        let facts = self.unit.facts[id];
        Rows {
            work: RowWork::Output(output),
            texts: valid.iter().copied().filter(|it| self.text_field(*it).is_some()).collect(),
            valid,
            ascii: Vec::new(),
            may_throw: self.nulls().may_throw(id) || matches!(output, Output::Value(_)),
            cost: facts.cost,
            size: facts.size,
        }
    }

    /// The one field that a test reads, if looking its value up is quicker than the test.
    fn worth_remembering(&self, id: NodeId) -> Option<FieldId> {
        let facts = self.unit.facts[id];
        let Fields::One(field) = facts.fields else { return None };
        let layout = self.unit.layouts[field.index()];
        let look_up = match layout.direct() {
            Storage::Text(_) | Storage::Whole(Whole { meaning: Meaning::Date { .. }, .. }) => {
                Cost::Low
            }
            Storage::Whole(_) | Storage::Float32 | Storage::Float64 => Cost::Medium,
            _ => return None,
        };
        let is_worth_it = facts.cost > look_up as usize && self.unit.memos < MEMOS;
        (is_worth_it && facts.calls_vary == Varies::Never).then_some(field)
    }

    /// The cost of the calls that are left if the fields that this adds to `ascii` are ASCII.
    fn cost_on_ascii(&self, id: NodeId, ascii: &mut Vec<FieldId>) -> usize {
        let graph = self.unit.graph;
        let node = &graph[id];
        let mut assume_ascii = |text: NodeId| {
            let field = cut_from(graph, text).filter(|it| self.text_field(*it).is_some());
            ascii.extend(field.filter(|it| !ascii.contains(it)));
            field.is_some()
        };
        if let Some(test) = TextTest::of(graph, id).filter(is_inlined)
            && (test.case.is_none() || assume_ascii(test.text))
        {
            return self.cost_on_ascii(test.text, ascii);
        }
        let own = match (&node.op, node.intrinsic()) {
            (_, Some(Intrinsic::Trim)) => 0,
            (_, Some(Intrinsic::Length | Intrinsic::CharAt | Intrinsic::Substring))
                if assume_ascii(node.operands[0]) =>
            {
                0
            }
            (Op::Call(builtin), _) => builtin.traits.cost as usize,
            _ => 0,
        };
        own + node.operands.iter().map(|&it| self.cost_on_ascii(it, ascii)).sum::<usize>()
    }
}
