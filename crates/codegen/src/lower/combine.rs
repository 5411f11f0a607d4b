//! Builds masks from masks: fuses vector tests, and puts cheap terms first where no throw can tell.
//!
//! A mask's leading `Require` terms are kept at the front of an outer `All`, where they stand
//! between no two tests that could be fused.

use rowsplit_frontend::ir::{Arithmetic, FieldId};

use crate::Logic;
use crate::plan::{Bits, LaneTest, Lanes, Mask, Term, Test};

/// The largest fused vector test, by `Term::size`.
const FUSED_SIZE: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Chain {
    All,
    Any,
}

pub(super) fn all(terms: Vec<Mask>) -> Mask {
    Chain::All.of(terms)
}

pub(super) fn any(terms: Vec<Mask>) -> Mask {
    Chain::Any.of(terms)
}

pub(super) fn vector(test: LaneTest) -> Mask {
    Logic::Leaf(Term::Vector(Logic::Leaf(test)))
}

pub(super) fn negate(mask: Mask) -> Mask {
    after_requirements(mask, |mask| match mask {
        Logic::Not(inner) => *inner,
        Logic::All(terms) => any(terms.into_iter().map(negate).collect()),
        Logic::Any(terms) => all(terms.into_iter().map(negate).collect()),
        Logic::Leaf(Term::Vector(test)) => Logic::Leaf(Term::Vector(negate_test(test))),
        other => Logic::Not(Box::new(other)),
    })
}

pub(super) fn choice(condition: Mask, then: Mask, otherwise: Mask) -> Mask {
    use Logic::Leaf;
    after_requirements(condition, |condition| match (condition, then, otherwise) {
        (condition, then, _) if condition.as_constant() == Some(true) => then,
        (condition, _, otherwise) if condition.as_constant() == Some(false) => otherwise,
        (condition, then, otherwise) if otherwise.as_constant() == Some(false) => {
            all(vec![condition, then])
        }
        (condition, then, otherwise) if then.as_constant() == Some(true) => {
            any(vec![condition, otherwise])
        }
        (condition, then, otherwise) if then.as_constant() == Some(false) => {
            all(vec![negate(condition), otherwise])
        }
        (condition, then, otherwise) if otherwise.as_constant() == Some(true) => {
            any(vec![negate(condition), then])
        }
        (Leaf(Term::Bits(bits)), then, Leaf(Term::Require(Bits::None))) => {
            all(vec![Leaf(Term::Require(bits)), then])
        }
        (
            Leaf(Term::Vector(condition)),
            Leaf(Term::Vector(then)),
            Leaf(Term::Vector(otherwise)),
        ) => Leaf(Term::Vector(Logic::If(Box::new([condition, then, otherwise])))),
        (condition, then, otherwise) => Logic::If(Box::new([condition, then, otherwise])),
    })
}

/// `&`, `|` or `^`.
pub(super) fn eager(op: Arithmetic, sides: [Mask; 2]) -> Mask {
    let [(mut terms, left), (required, right)] = sides.map(split_requirements);
    terms.extend(required);
    terms.push(match (op, left, right) {
        (Arithmetic::And, left, right) if !may_throw(&right) => all(vec![left, right]),
        (Arithmetic::Or, left, right) if !may_throw(&right) => any(vec![left, right]),
        (_, Logic::Leaf(Term::Vector(left)), Logic::Leaf(Term::Vector(right))) => {
            Logic::Leaf(Term::Vector(Logic::Eager(op, Box::new([left, right]))))
        }
        (_, left, right) => Logic::Eager(op, Box::new([left, right])),
    });
    all(terms)
}

impl Chain {
    pub fn of(self, terms: Vec<Mask>) -> Mask {
        let mut terms = terms.into_iter();
        match (self, terms.next()) {
            (Chain::Any, Some(first)) => {
                after_requirements(first, |first| self.build([first].into_iter().chain(terms)))
            }
            (_, first) => self.build(first.into_iter().chain(terms)),
        }
    }

    /// The fields that are not null in the rows that go on to the next term after `mask`.
    ///
    /// Only terms that stay ahead of the later ones count: those that throw, and those that cost nothing.
    pub fn valid_after(self, mask: &Mask) -> Vec<FieldId> {
        let terms = if let Logic::All(terms) = mask { terms } else { std::slice::from_ref(mask) };
        let (required, rest) =
            terms.split_at(terms.iter().take_while(|it| is_requirement(it)).count());
        let guards = match (self, rest) {
            (Chain::All, rest) | (Chain::Any, rest @ [Logic::Not(_)]) => rest,
            (Chain::Any, [Logic::Any(terms)]) => terms,
            (Chain::Any, _) => &[],
        };
        let guards = guards.iter().filter_map(|guard| match (self, guard) {
            (Chain::All, guard) => Some(guard),
            (Chain::Any, Logic::Not(guard)) => Some(&**guard),
            (Chain::Any, _) => None,
        });
        let field = |term: &Mask| match term {
            Logic::Leaf(Term::Bits(Bits::Valid(field)) | Term::Require(Bits::Valid(field))) => {
                Some(*field)
            }
            _ => None,
        };
        required.iter().chain(guards).filter_map(field).collect()
    }

    fn build(self, terms: impl Iterator<Item = Mask>) -> Mask {
        let mut flat: Vec<Mask> = terms.flat_map(|term| self.terms(term)).collect();
        let decisive = self == Chain::Any;
        if let Some(position) = flat.iter().position(|it| it.as_constant() == Some(decisive)) {
            let last_throw = flat[..position].iter().rposition(may_throw);
            flat.truncate(last_throw.map_or(0, |it| it + 1));
            flat.push(Logic::constant(decisive));
        }
        for run in flat.split_mut(may_throw) {
            run.sort_by_cached_key(|term| {
                (term.sum(&Term::cost) > 0, !is_vector(term), term.sum(&Term::cost))
            });
        }
        let mut fused: Vec<Mask> = Vec::with_capacity(flat.len());
        for term in flat {
            let size = term.sum(&Term::size);
            let fits = fused.last().is_some_and(|last| last.sum(&Term::size) + size <= FUSED_SIZE);
            match (fused.last_mut(), term) {
                (Some(Logic::If(last)), Logic::If(parts))
                    if fits && is_same_range(&last[0], &parts[0]) =>
                {
                    let [_, branches @ ..] = *parts;
                    for (known, branch) in last[1..].iter_mut().zip(branches) {
                        *known =
                            self.of(vec![std::mem::replace(known, Logic::constant(true)), branch]);
                    }
                }
                (Some(Logic::Leaf(Term::Vector(last))), Logic::Leaf(Term::Vector(test)))
                    if fits =>
                {
                    self.fuse(last, test)
                }
                (_, term) => fused.push(term),
            }
        }
        self.join(fused)
    }

    fn fuse(self, into: &mut Test, test: Test) {
        let mut tests = self.terms(std::mem::replace(into, Logic::constant(true)));
        for test in self.terms(test) {
            if !(self == Chain::All && tests.iter_mut().any(|known| intersect(known, &test))) {
                tests.push(test);
            }
        }
        *into = self.join(tests);
    }

    fn terms<Leaf>(self, logic: Logic<Leaf>) -> Vec<Logic<Leaf>> {
        match (self, logic) {
            (Chain::All, Logic::All(terms)) | (Chain::Any, Logic::Any(terms)) => terms,
            (_, other) => vec![other],
        }
    }

    fn join<Leaf>(self, terms: Vec<Logic<Leaf>>) -> Logic<Leaf> {
        match (<[_; 1]>::try_from(terms), self) {
            (Ok([only]), _) => only,
            (Err(terms), Chain::All) => Logic::All(terms),
            (Err(terms), Chain::Any) => Logic::Any(terms),
        }
    }
}

/// Narrows `known` to where `test` holds too, if both are overlapping ranges of the same lanes.
fn intersect(known: &mut Test, test: &Test) -> bool {
    let (
        Logic::Leaf(LaneTest::Within(lanes, low, high)),
        Logic::Leaf(LaneTest::Within(other, from, to)),
    ) = (known, test)
    else {
        return false;
    };
    let overlap = lanes == other && *low <= *to && *from <= *high;
    if overlap {
        (*low, *high) = (*from.max(low), *to.min(high));
    }
    overlap
}

fn negate_test(test: Test) -> Test {
    match test {
        Logic::Not(inner) => *inner,
        Logic::Leaf(LaneTest::Within(lanes, low, high)) if low == lanes.limits().0 => {
            let max = lanes.limits().1;
            Logic::Leaf(LaneTest::Within(lanes, high + 1, max))
        }
        Logic::Leaf(LaneTest::Within(lanes, low, high)) if high == lanes.limits().1 => {
            let min = lanes.limits().0;
            Logic::Leaf(LaneTest::Within(lanes, min, low - 1))
        }
        other => Logic::Not(Box::new(other)),
    }
}

/// Applies `build` to what follows the mask's leading requirements.
fn after_requirements(mask: Mask, build: impl FnOnce(Mask) -> Mask) -> Mask {
    let (mut terms, rest) = split_requirements(mask);
    if terms.is_empty() {
        return build(rest);
    }
    terms.push(build(rest));
    all(terms)
}

fn split_requirements(mask: Mask) -> (Vec<Mask>, Mask) {
    let mut terms = Chain::All.terms(mask);
    let rest = terms.split_off(terms.iter().take_while(|it| is_requirement(it)).count());
    (terms, Chain::All.join(rest))
}

/// Whether both test the same lanes for the same range, as the assumptions of vector code do.
fn is_same_range(left: &Mask, right: &Mask) -> bool {
    fn range(mask: &Mask) -> Option<(&Lanes, i64, i64)> {
        match mask {
            Logic::Leaf(Term::Vector(Logic::Leaf(LaneTest::Within(lanes, low, high)))) => {
                Some((lanes, *low, *high))
            }
            _ => None,
        }
    }
    range(left).is_some() && range(left) == range(right)
}

fn is_requirement(mask: &Mask) -> bool {
    matches!(mask, Logic::Leaf(Term::Require(_)))
}

fn is_vector(mask: &Mask) -> bool {
    matches!(mask, Logic::Leaf(Term::Vector(_)))
}

fn may_throw(mask: &Mask) -> bool {
    mask.any_leaf(&Term::may_throw)
}
