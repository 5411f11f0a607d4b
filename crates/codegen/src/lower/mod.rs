//! Plans a condition for the layouts in hand: which tests are vector code, which run on live rows,
//! and in what order.

mod bounds;
mod combine;
mod dates;
mod division;
mod lanes;
mod ranges;
mod rows;
mod sets;
mod text;
mod text_column;

use rowsplit_frontend::Evaluator;
use rowsplit_frontend::builtins::{Intrinsic, Varies};
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId, Op};
use rowsplit_javalib::{Context, Primitive, Type, Value};

use self::combine::{Chain, all, choice, eager, negate};
use crate::emit::Unit;
use crate::facts::{Fields, Nulls};
use crate::plan::{Bits, Mask, Term};
use crate::prune::Cell;
use crate::uniform::Source;
use crate::{Layout, Logic, Output, Routine, Storage};

/// Logic that nests deeper is evaluated row by row, so that no pass over masks recurses far.
const MASK_DEPTH: usize = 40;

/// One mask for each output.
pub(crate) fn lower(unit: &mut Unit, outputs: &[Output]) -> Vec<Mask> {
    let mut lowering = Lowering {
        cx: Context::new(unit.environment.clone(), 0),
        layouts: unit.layouts.to_vec(),
        is_valid: unit.layouts.iter().map(|layout| !layout.has_nulls).collect(),
        learnt: Vec::new(),
        depth: 0,
        assumed: None,
        unit,
    };
    let lower = |output: &Output| match *output {
        Output::Test(node) => lowering.test(node),
        Output::Value(node) => lowering.value(node),
    };
    outputs.iter().map(lower).collect()
}

struct Lowering<'a, 'u> {
    unit: &'a mut Unit<'u>,
    cx: Context,
    layouts: Vec<Layout>,
    /// For each field, whether no row that is live here can be null in it.
    is_valid: Vec<bool>,
    /// The fields that guards have made valid, latest last.
    learnt: Vec<FieldId>,
    depth: usize,
    /// What the vector code in hand takes for granted, where it may take anything so.
    assumed: Option<Vec<Mask>>,
}

impl Lowering<'_, '_> {
    fn test(&mut self, id: NodeId) -> Mask {
        if self.depth == MASK_DEPTH {
            return self.by_calls(id);
        }
        self.depth += 1;
        let mask = self.scoped(|this| this.nested_test(id));
        self.depth -= 1;
        mask
    }

    fn nested_test(&mut self, id: NodeId) -> Mask {
        let graph = self.unit.graph;
        let node = &graph[id];
        if let Some(Value::Boolean(value)) = graph.as_constant(id) {
            return Logic::constant(value);
        }
        if let (Op::IsNull, Some(field)) = (&node.op, self.field_under(id)) {
            return negate(self.valid(field));
        }
        if let Some(mask) = self.per_value(id) {
            return mask;
        }
        let on_booleans = node.operands.first().is_some_and(|&it| graph[it].ty == Type::BOOLEAN);
        match (&node.op, &node.operands[..]) {
            (Op::Not, &[inner]) => negate(self.test(inner)),
            (Op::All, terms) => self.chain(Chain::All, terms),
            (Op::Any, terms) => self.chain(Chain::Any, terms),
            (Op::If, &[condition, then, otherwise]) => {
                self.branches(condition, [then, otherwise], Self::test)
            }
            (Op::Arithmetic(op), &[left, right]) => {
                eager(*op, [left, right].map(|it| self.test(it)))
            }
            (Op::Compare(op), &[left, right]) if on_booleans => {
                let differ = eager(Arithmetic::Xor, [left, right].map(|it| self.test(it)));
                if *op == Comparison::Equal { negate(differ) } else { differ }
            }
            _ => self.with_required(id, |this| {
                this.assumed = Some(Vec::new());
                let (leaf, assumed) = (this.leaf(id), this.assumed.take().unwrap_or_default());
                match leaf {
                    Some(leaf) if assumed.is_empty() => leaf,
                    Some(leaf) => choice(all(assumed), leaf, this.by_calls(id)),
                    None => this.each_row(id),
                }
            }),
        }
    }

    fn chain(&mut self, chain: Chain, terms: &[NodeId]) -> Mask {
        let lower = |&term: &NodeId| {
            let mask = self.test(term);
            self.learn(chain.valid_after(&mask));
            mask
        };
        chain.of(terms.iter().map(lower).collect())
    }

    fn branches(
        &mut self,
        condition: NodeId,
        [then, otherwise]: [NodeId; 2],
        lower: fn(&mut Self, NodeId) -> Mask,
    ) -> Mask {
        let condition = self.test(condition);
        let [then, otherwise] =
            [(Chain::All, then), (Chain::Any, otherwise)].map(|(chain, branch)| {
                self.scoped(|this| {
                    this.learn(chain.valid_after(&condition));
                    lower(this, branch)
                })
            });
        choice(condition, then, otherwise)
    }

    /// A test with no logic in it, as something quicker than a loop over rows.
    fn leaf(&mut self, id: NodeId) -> Option<Mask> {
        let node = &self.unit.graph[id];
        if self.unit.facts[id].is_uniform() {
            return None;
        }
        match (&node.op, &node.operands[..]) {
            (Op::Unbox, _) => self.true_bits(self.field_under(id)?),
            (Op::In(set), &[subject]) => {
                self.text_test(id).or_else(|| self.membership(id, set, subject))
            }
            (Op::Compare(op), &[left, right]) => (self.ordered(*op, left, right))
                .or_else(|| self.text_comparison(id, *op, left, right))
                .or_else(|| self.lane_comparison(*op, left, right)),
            (Op::Call(_), operands) => match node.intrinsic()? {
                Intrinsic::Before | Intrinsic::After | Intrinsic::SameValue => {
                    self.object_comparison(id)
                }
                Intrinsic::IsNaN => {
                    self.lane_comparison(Comparison::NotEqual, operands[0], operands[0])
                }
                Intrinsic::Equals | Intrinsic::ObjectsEquals
                    if self.unit.graph[operands[0]].ty == Type::STRING =>
                {
                    self.same_value(id)
                }
                Intrinsic::IsBlank => self.is_blank(id, operands[0]),
                Intrinsic::Matches => self.matches(id),
                _ => self.text_test(id),
            },
            _ => None,
        }
    }

    /// What `lower` gives for the rows that are not null in `field`, and `on_null` for the others.
    fn if_valid(
        &mut self,
        field: FieldId,
        on_null: Mask,
        lower: impl FnOnce(&mut Self) -> Option<Mask>,
    ) -> Option<Mask> {
        let valid = self.valid(field);
        self.scoped(|this| {
            this.learn([field]);
            Some(choice(valid, lower(this)?, on_null))
        })
    }

    /// A test of one field, on the rows in which that is null.
    fn on_null(&self, id: NodeId) -> Mask {
        let evaluator = Evaluator { graph: self.unit.graph, cx: &self.cx, row: &Cell(Value::Null) };
        match self.unit.facts[id].calls_vary {
            Varies::Never => {
                evaluator.test(id).map_or(Logic::Leaf(Term::Require(Bits::None)), Logic::constant)
            }
            _ => Logic::Leaf(Term::Rows(self.rows(Output::Test(id)))),
        }
    }

    /// A test that reads one dictionary column and nothing else that varies by row.
    fn per_value(&mut self, id: NodeId) -> Option<Mask> {
        let facts = self.unit.facts[id];
        let Fields::One(field) = facts.fields else { return None };
        if !self.layouts[field.index()].is_dictionary || facts.calls_vary == Varies::ByRow {
            return None;
        }
        let reads_the_present = facts.calls_vary == Varies::ByCall;
        self.if_valid(field, self.on_null(id), |this| {
            this.layouts[field.index()].is_dictionary = false;
            let test = Box::new(this.nested_test(id));
            this.layouts[field.index()].is_dictionary = true;
            Some(Logic::Leaf(Term::Routine(Routine::PerValue {
                field,
                test,
                id,
                reads_the_present,
            })))
        })
    }

    fn value(&mut self, id: NodeId) -> Mask {
        let graph = self.unit.graph;
        let is_null = |node: NodeId| graph.as_constant(node).is_some_and(|it| it.is_null());
        match (&graph[id].op, &graph[id].operands[..]) {
            _ if is_null(id) => Logic::constant(false),
            // One term must store all the values, so only a null may be on the other branch.
            (Op::If, &[condition, then, otherwise])
                if (is_null(then) || is_null(otherwise)) && self.depth < MASK_DEPTH =>
            {
                self.depth += 1;
                let mask = self.branches(condition, [then, otherwise], Self::value);
                self.depth -= 1;
                mask
            }
            _ => self.with_required(id, |this| {
                let is_stored_as_is = graph[id].ty.unboxed().is_some_and(|it| {
                    matches!(
                        it,
                        Primitive::Int | Primitive::Long | Primitive::Float | Primitive::Double
                    )
                });
                let mut ready = Vec::new();
                match is_stored_as_is.then(|| this.lanes(id, &mut ready)).flatten() {
                    Some(lanes) => {
                        all(ready.into_iter().chain([Logic::Leaf(Term::Store(lanes))]).collect())
                    }
                    None => Logic::Leaf(Term::Rows(this.rows(Output::Value(id)))),
                }
            }),
        }
    }

    /// Tests the fields that `id` throws without a word at a time, so that `lower` need not.
    fn with_required(&mut self, id: NodeId, lower: impl FnOnce(&mut Self) -> Mask) -> Mask {
        let mut required = Vec::new();
        self.nulls().required_fields(id, &mut required);
        self.scoped(|this| {
            let mut terms = Vec::new();
            for field in required {
                if !this.is_valid[field.index()] {
                    terms.push(Logic::Leaf(Term::Require(Bits::Valid(field))));
                    this.learn([field]);
                }
            }
            terms.push(lower(this));
            all(terms)
        })
    }

    /// Has the runtime compute `source` for each call. `ready` gains the term that throws if that does.
    fn uniform(&mut self, source: Source, ready: &mut Vec<Mask>) -> crate::uniform::UniformId {
        let uniform = self.unit.uniforms.add(source);
        ready.push(Logic::Leaf(Term::Require(Bits::Ready(uniform))));
        uniform
    }

    fn valid(&self, field: FieldId) -> Mask {
        if self.is_valid[field.index()] {
            Logic::constant(true)
        } else {
            Logic::Leaf(Term::Bits(Bits::Valid(field)))
        }
    }

    fn true_bits(&self, field: FieldId) -> Option<Mask> {
        (self.storage(field) == Storage::Boolean)
            .then_some(Logic::Leaf(Term::Bits(Bits::True(field))))
    }

    fn storage(&self, field: FieldId) -> Storage {
        self.layouts[field.index()].direct()
    }

    /// The field that a node is, apart from any null check.
    fn as_field(&self, id: NodeId) -> Option<FieldId> {
        match self.unit.graph[id].op {
            Op::Field(field) => Some(field),
            Op::NonNull => self.field_under(id).filter(|field| self.is_valid[field.index()]),
            _ => None,
        }
    }

    /// A whole number as it was before it was widened to an `int` or a `long`.
    fn unwidened(&self, id: NodeId) -> NodeId {
        use Primitive::{Char, Int, Long};
        let (graph, node) = (self.unit.graph, &self.unit.graph[id]);
        let from = node.operands.first().and_then(|&it| graph[it].ty.primitive());
        match (&node.op, from, node.ty.primitive()) {
            (Op::Convert, Some(Char | Int), Some(Int | Long)) => node.operands[0],
            _ => id,
        }
    }

    /// The field that is a node's first operand.
    fn field_under(&self, id: NodeId) -> Option<FieldId> {
        self.as_field(*self.unit.graph[id].operands.first()?)
    }

    fn nulls(&self) -> Nulls<'_> {
        Nulls { graph: self.unit.graph, is_valid: &self.is_valid }
    }

    fn learn(&mut self, fields: impl IntoIterator<Item = FieldId>) {
        for field in fields {
            if !std::mem::replace(&mut self.is_valid[field.index()], true) {
                self.learnt.push(field);
            }
        }
    }

    /// Forgets afterwards what `lower` learnt.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.learnt.len();
        let result = lower(self);
        for field in self.learnt.drain(known..) {
            self.is_valid[field.index()] = false;
        }
        result
    }
}
