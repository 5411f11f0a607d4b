//! Arrays, lists and sets. A set is its distinct members, in the order that Java walks them.

use std::hash::{Hash, Hasher};

use bumpalo::collections::Vec;
use foldhash::HashSet;

use crate::object::{equals, hash_code, write_text};
use crate::value::Origin;
use crate::{Class, Context, Exception, Items, Result, TextBuilder, Throw, Value};

/// Up to here, comparing with every member is quicker than hashing.
const FEW: usize = 16;

/// Gathers members in the arena, up to the size limit.
pub fn collect<'a>(
    cx: &'a Context,
    members: impl Iterator<Item = Result<Value<'a>>>,
) -> Result<&'a Items<'a>> {
    Ok(finish(cx, gather(cx, members)?, Origin::Array))
}

/// `List.of`, which refuses null.
pub fn list_of<'a>(cx: &'a Context, members: &'a Items<'a>) -> Result<&'a Items<'a>> {
    Ok(finish(cx, gather(cx, members.iter().map(not_null))?, Origin::Factory))
}

/// `Set.of`, which refuses null and duplicates.
pub fn set_of<'a>(cx: &'a Context, members: &'a Items<'a>) -> Result<&'a Items<'a>> {
    let mut is_new = first_sightings(members);
    let checked = members.iter().enumerate().map(|(index, member)| {
        if is_new(index, not_null(member)?) {
            return Ok(member);
        }
        let text = crate::object::to_text(cx, member)?.excerpt();
        Err(Exception::IllegalArgument.with(format!("duplicate element: {text}")))
    });
    Ok(finish(cx, gather(cx, checked)?, Origin::Factory))
}

/// `Set.copyOf`, which refuses null.
pub fn set_copy_of<'a>(cx: &'a Context, members: &'a Items<'a>) -> Result<&'a Items<'a>> {
    Ok(finish(cx, gather(cx, distinct(members).map(not_null))?, Origin::Factory))
}

pub fn array_list<'a>(cx: &'a Context, members: &'a Items<'a>) -> &'a Items<'a> {
    finish(cx, copy(cx, members.iter()), Origin::Constructor(Class::ArrayList))
}

/// `new HashSet(members)`, in the order of its buckets.
pub fn hash_set<'a>(cx: &'a Context, members: &'a Items<'a>) -> &'a Items<'a> {
    let buckets = (members.len().max(12) * 4).div_ceil(3).next_power_of_two();
    let mut set = copy(cx, distinct(members));
    set.sort_by_key(|&member| {
        let hash = hash_code(member).cast_unsigned();
        (hash ^ hash >> 16) as usize % buckets
    });
    finish(cx, set, Origin::Constructor(Class::HashSet))
}

pub fn sub_list<'a>(
    cx: &'a Context,
    list: &'a Items<'a>,
    from: i32,
    to: i32,
) -> Result<&'a Items<'a>> {
    let message = || format!("from {from}, to {to}, size {}", list.len());
    if from < 0 || i64::from(to) > list.len() as i64 {
        return Err(Exception::IndexOutOfBounds.with(message()));
    }
    if from > to {
        return Err(Exception::IllegalArgument.with(message()));
    }
    let members = copy(cx, list.iter().take(to as usize).skip(from as usize));
    Ok(finish(cx, members, if list.refuses_null() { Origin::Factory } else { Origin::Array }))
}

#[inline]
pub fn get<'a>(list: &'a Items<'a>, index: i32) -> Result<Value<'a>> {
    list.get(index as usize).ok_or_else(|| {
        Exception::IndexOutOfBounds.with(format!("index {index}, size {}", list.len()))
    })
}

#[inline]
pub fn contains(items: &Items<'_>, wanted: Value<'_>) -> Result<bool> {
    index_of(items, wanted).map(|index| index >= 0)
}

#[inline]
pub fn index_of(items: &Items<'_>, wanted: Value<'_>) -> Result<i32> {
    check_question(items, wanted)?;
    Ok(items.iter().position(|item| equals(wanted, item)).map_or(-1, |index| index as i32))
}

pub fn last_index_of(items: &Items<'_>, wanted: Value<'_>) -> Result<i32> {
    check_question(items, wanted)?;
    let from_end = items.iter().rev().position(|item| equals(wanted, item));
    Ok(from_end.map_or(-1, |from_end| (items.len() - 1 - from_end) as i32))
}

pub fn contains_all(items: &Items<'_>, wanted: &Items<'_>) -> Result<bool> {
    let is_member = membership(items, wanted.len());
    for wanted in wanted.iter() {
        check_question(items, wanted)?;
        if !is_member(wanted) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn equal_in_order(left: &Items<'_>, right: &Items<'_>) -> bool {
    left.len() == right.len() && left.iter().zip(right.iter()).all(|(a, b)| equals(a, b))
}

pub fn equal_as_sets(left: &Items<'_>, right: &Items<'_>) -> bool {
    left.len() == right.len() && right.iter().all(membership(left, right.len()))
}

pub fn hash_in_order<'a>(members: impl Iterator<Item = Value<'a>>) -> i32 {
    members.fold(1, |hash: i32, member| hash.wrapping_mul(31).wrapping_add(hash_code(member)))
}

pub fn byte_values<'a>(bytes: &[u8]) -> impl Iterator<Item = Value<'a>> {
    bytes.iter().map(|byte| Value::Byte(byte.cast_signed()))
}

/// Appends `[a, b, c]`.
pub fn write_members<'a>(
    out: &mut TextBuilder<'_>,
    members: impl Iterator<Item = Value<'a>>,
) -> Result<()> {
    out.push_str("[");
    for (index, member) in members.enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        write_text(out, member)?;
    }
    out.push_str("]");
    Ok(())
}

pub(crate) fn gather<'a>(
    cx: &'a Context,
    members: impl Iterator<Item = Result<Value<'a>>>,
) -> Result<Vec<'a, Value<'a>>> {
    let mut gathered = Vec::with_capacity_in(8, cx.scratch(8 * size_of::<Value>()));
    for member in members {
        cx.check_size(size_of_val(&gathered[..]))?;
        gathered.push(member?);
    }
    Ok(gathered)
}

pub(crate) fn finish<'a>(
    cx: &'a Context,
    members: Vec<'a, Value<'a>>,
    origin: Origin,
) -> &'a Items<'a> {
    let members = members.into_bump_slice();
    cx.scratch(size_of_val(members)).alloc(Items { origin, ..Items::new(members) })
}

fn copy<'a>(cx: &'a Context, members: impl Iterator<Item = Value<'a>>) -> Vec<'a, Value<'a>> {
    Vec::from_iter_in(members, cx.scratch(size_of::<Items>()))
}

fn not_null(member: Value<'_>) -> Result<Value<'_>> {
    if member.is_null() { Err(Throw::null()) } else { Ok(member) }
}

#[inline]
fn check_question(items: &Items<'_>, wanted: Value<'_>) -> Result<()> {
    if wanted.is_null() && items.refuses_null() { Err(Throw::null()) } else { Ok(()) }
}

fn distinct<'a>(members: &'a Items<'a>) -> impl Iterator<Item = Value<'a>> {
    let mut is_new = first_sightings(members);
    members.iter().enumerate().filter_map(move |(index, it)| is_new(index, it).then_some(it))
}

/// Tells, of each member in turn, whether no earlier one equals it.
fn first_sightings<'a>(members: &'a Items<'a>) -> impl FnMut(usize, Value<'a>) -> bool {
    let mut seen = (members.len() > FEW).then(HashSet::default);
    move |index, member| match &mut seen {
        Some(seen) => seen.insert(Key(member)),
        None => !members.iter().take(index).any(|earlier| equals(member, earlier)),
    }
}

/// A test for membership that is to be asked so many times.
fn membership<'a>(items: &'a Items<'a>, questions: usize) -> impl Fn(Value<'a>) -> bool {
    let hashed: Option<HashSet<_>> = (questions > FEW).then(|| items.iter().map(Key).collect());
    move |wanted| match &hashed {
        Some(hashed) => hashed.contains(&Key(wanted)),
        None => items.iter().any(|item| equals(wanted, item)),
    }
}

struct Key<'a>(Value<'a>);

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        equals(self.0, other.0)
    }
}

impl Eq for Key<'_> {}

impl Hash for Key<'_> {
    /// Java's hash codes for text and longs collide too easily.
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Value::String(text) => text.hash(state),
            Value::Long(number) => number.hash(state),
            other => hash_code(other).hash(state),
        }
    }
}
