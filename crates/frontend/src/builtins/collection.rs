//! `java.util.Collection`, `List` and `Set`. They cannot be changed once they are made.

use rowsplit_javalib::collection::{self, array_list, hash_set, list_of, set_copy_of, set_of};
use rowsplit_javalib::{Class, Context, Exception, Items, Result, Type, Value};

use super::convert::{java_type, unexpected};
use super::{Argument, Array, Group, Varargs, builtins};

pub(super) static GROUPS: &[&Group] = &[&COLLECTION, &LIST, &SET, &ARRAY_LIST, &HASH_SET];

pub struct Collection<'a>(pub &'a Items<'a>);
pub struct List<'a>(pub &'a Items<'a>);
pub struct Set<'a>(pub &'a Items<'a>);
struct ArrayList<'a>(&'a Items<'a>);
struct HashSet<'a>(&'a Items<'a>);

builtins! {
    static COLLECTION: Collection in Collections;

    /// Whether a member equals the value. Null throws if `List.of` or `Set.of` made the collection.
    #[example = r#"java.util.Arrays.asList("A", "B").contains("B")"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::CollectionContains]
    Method contains(members: Collection<'a>, value: Value<'a>) -> Result<bool> {
        collection::contains(members.0, value)
    }

    /// Whether it contains every member of another collection.
    #[example = r#"java.util.List.of(1, 2, 3).containsAll(java.util.List.of(3, 1))"#]
    #[cost = Cost::High]
    Method containsAll(members: Collection<'a>, others: Collection<'a>) -> Result<bool> {
        collection::contains_all(members.0, others.0)
    }

    /// The number of members.
    #[example = r#"java.util.List.of("a", "a").size() == 2"#]
    Method size(members: Collection<'a>) -> i32 { members.0.len() as i32 }

    /// Whether it has no members.
    #[example = r#"java.util.List.of().isEmpty()"#]
    Method isEmpty(members: Collection<'a>) -> bool { members.0.is_empty() }

    /// The members, as an array.
    #[example = r#"java.util.List.of("a", "b").toArray().length == 2"#]
    Method toArray(members: Collection<'a>) -> Array<'a, Value<'a>> { Array::new(members.0) }
}

builtins! {
    static LIST: List in Collections;

    /// A list of these values, none of which may be null.
    #[example = r#"java.util.List.of("A", "B").contains("A")"#]
    #[cost = Cost::Medium]
    Function of[cx](values: Varargs<'a, Value<'a>>) -> Result<List<'a>> { list_of(cx, values.0).map(List) }

    /// A list of another collection's members, none of which may be null.
    #[example = r#"java.util.List.copyOf(java.util.Set.of("A")).get(0).equals("A")"#]
    #[cost = Cost::Medium]
    Function copyOf[cx](members: Collection<'a>) -> Result<List<'a>> { list_of(cx, members.0).map(List) }

    /// The member at an index, counted from zero.
    #[example = r#"java.util.List.of("A", "B").get(1).equals("B")"#]
    Method get(list: List<'a>, index: i32) -> Result<Value<'a>> { collection::get(list.0, index) }

    /// The first member.
    #[example = r#"java.util.List.of("A", "B").getFirst().equals("A")"#]
    Method getFirst(list: List<'a>) -> Result<Value<'a>> { present(list.0.iter().next()) }

    /// The last member.
    #[example = r#"java.util.List.of("A", "B").getLast().equals("B")"#]
    Method getLast(list: List<'a>) -> Result<Value<'a>> { present(list.0.iter().next_back()) }

    /// Where a value first occurs, or -1.
    #[example = r#"java.util.List.of("low", "high").indexOf("high") == 1"#]
    #[cost = Cost::Medium]
    Method indexOf(list: List<'a>, value: Value<'a>) -> Result<i32> { collection::index_of(list.0, value) }

    /// Where a value last occurs, or -1.
    #[example = r#"java.util.List.of("a", "b", "a").lastIndexOf("a") == 2"#]
    #[cost = Cost::Medium]
    Method lastIndexOf(list: List<'a>, value: Value<'a>) -> Result<i32> {
        collection::last_index_of(list.0, value)
    }

    /// The members from `begin` up to, but not including, `end`.
    #[example = r#"java.util.List.of(1, 2, 3).subList(1, 3).equals(java.util.List.of(2, 3))"#]
    #[cost = Cost::Medium]
    Method subList[cx](list: List<'a>, begin: i32, end: i32) -> Result<List<'a>> {
        collection::sub_list(cx, list.0, begin, end).map(List)
    }
}

builtins! {
    static SET: Set in Collections;

    /// A set of these values. Throws if one is null, or if two are equal.
    #[example = r#"java.util.Set.of("A", "B").contains("A")"#]
    #[cost = Cost::High]
    Function of[cx](values: Varargs<'a, Value<'a>>) -> Result<Set<'a>> { set_of(cx, values.0).map(Set) }

    /// A set of another collection's distinct members, none of which may be null.
    #[example = r#"java.util.Set.copyOf(java.util.List.of("A", "A")).size() == 1"#]
    #[cost = Cost::High]
    Function copyOf[cx](members: Collection<'a>) -> Result<Set<'a>> { set_copy_of(cx, members.0).map(Set) }
}

builtins! {
    static ARRAY_LIST: ArrayList in Collections;

    /// An empty list.
    #[example = r#"new java.util.ArrayList().isEmpty()"#]
    Constructor new[cx]() -> ArrayList<'a> { ArrayList(array_list(cx, cx.items(&[]))) }

    /// A list of another collection's members.
    #[example = r#"!new java.util.ArrayList(java.util.List.of("A")).contains(null)"#]
    #[cost = Cost::Medium]
    Constructor new[cx](members: Collection<'a>) -> ArrayList<'a> { ArrayList(array_list(cx, members.0)) }
}

builtins! {
    static HASH_SET: HashSet in Collections;

    /// An empty set.
    #[example = r#"new java.util.HashSet().isEmpty()"#]
    Constructor new[cx]() -> HashSet<'a> { HashSet(hash_set(cx, cx.items(&[]))) }

    /// A set of another collection's distinct members.
    #[example = r#"new java.util.HashSet(java.util.Arrays.asList("A", "A", null)).size() == 2"#]
    #[cost = Cost::High]
    Constructor new[cx](members: Collection<'a>) -> HashSet<'a> { HashSet(hash_set(cx, members.0)) }
}

fn present(member: Option<Value<'_>>) -> Result<Value<'_>> {
    member.ok_or_else(|| Exception::NoSuchElement.with("the list is empty"))
}

java_type! {
    List<'a> = Type::Object(Class::List), [Value::List(it)] <=> [List(it)];
    Set<'a> = Type::Object(Class::Set), [Value::Set(it)] <=> [Set(it)];
    ArrayList<'a> = Type::Object(Class::ArrayList), [Value::List(it)] <=> [ArrayList(it)];
    HashSet<'a> = Type::Object(Class::HashSet), [Value::Set(it)] <=> [HashSet(it)];
}

impl<'a> Argument<'a> for Collection<'a> {
    const TYPE: Type = Type::Object(Class::Collection);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        match value {
            Value::List(items) | Value::Set(items) => Ok(Collection(items)),
            other => Err(unexpected(other)),
        }
    }
}
