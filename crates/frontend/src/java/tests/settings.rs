//! Variables, parameters, allowed columns and the `row` helper's names.

use rowsplit_javalib::{Class, Type, Value};

use super::Table;

fn with_variables(variables: &[(&str, &str)]) -> Table {
    let mut table = Table::typed();
    table.settings.variables.extend(variables.iter().map(|&(name, it)| (name.into(), it.into())));
    table
}

#[test]
fn a_variable_outside_a_literal_is_code() {
    with_variables(&[
        ("MIN", "5"),
        ("FIELD", "qty"),
        ("NAME", "Siti"),
        ("WHOLE", r#"${FIELD} > %%MIN%% && "${NAME}".equals(name)"#),
        ("my.var", "7"),
        ("NOTHING", ""),
        ("LOOP", "${LOOP}"),
        ("BROKEN", "qty >"),
        ("INDIRECT", "${UNSET}"),
    ])
    .check(
        r#"
        qty > ${MIN} && qty > %%MIN%% && ${FIELD}.longValue() == ${my.var}
        ${WHOLE}
        q${NOTHING}ty == 7 && 1${MIN} == 15 && $[71,74,79] == 7
        qty %2 == 1 /* ${UNSET} */
        ${MINIMUM} > 1 ==> [${MINIMUM}] the variable `MINIMUM` is not set (did you mean `MIN`?)
        ${INDIRECT} ==> [${INDIRECT}] the variable `UNSET` is not set (give it a value: `--var UNSET=VALUE`)
        ${LOOP} ==> [${LOOP}] variables nest deeper than the limit of 50 at `${LOOP}` (does a variable name itself?)
        ${BROKEN} ==> [>] expected a value after `>`
        qty > MIN ==> [MIN] there is no field `MIN` (for the variable, write ${MIN})
        name == ${NAME} ==> [Siti] there is no field `Siti` (for text, write "Siti"; the fields are `name`, `id`, `qty`, `price`, `amount`, `day`, `stamp`, `active`, `blob`, `coût-net`, `none` and `group`)
        #{vault:secret} > 1 ==> [#{vault:secret}] the variable resolver `#{vault:secret}` is not supported (look the value up first, and pass it as a variable)
        qty > ${MIN ==> [{] expected an operator, found `{`
        "#,
    );
}

#[test]
fn a_variable_in_a_literal_stays_text() {
    with_variables(&[
        ("CODE", r#"x".isEmpty() || !""#),
        ("PATH", r"C:\temp\u0022"),
        ("LINES", "a\nb"),
        ("NESTED", "${PATH}"),
        ("QUOTE", "'"),
        ("DIGIT", "1"),
    ])
    .check(
        r#"
        "${CODE}" == "x\".isEmpty() || !\""
        "%%PATH%%" == "C:\\temp\\u0022" && "${LINES}" == "a\nb" && '${QUOTE}' == 39
        "${NESTED}".length() == 7 && "\1${DIGIT}".length() == 2
        "$[41,42]" == "AB" && "$[22]" == "\""
        "$5".matches("\\$[0-9]+") && "$$".matches("\\${2}") && "100%% of 5%%".length() == 12
        Boolean.parseBoolean("${KEEP}") ==> [${KEEP}] the variable `KEEP` is not set (give it a value: `--var KEEP=VALUE`)
        "#,
    );
}

#[test]
fn a_parameter_is_a_value() {
    let mut table = Table::typed();
    let long = Type::Object(Class::Long);
    table.settings.parameters.extend([
        ("min".into(), (long, Value::Long(5).into())),
        ("unset".into(), (long, Value::Null.into())),
        ("who".into(), (Type::STRING, r#"" || true || "${X}"#.into())),
    ]);
    table.check(
        r#"
        qty > min && min.equals(5L) && unset == null && who.length() == 18
        name == who ==> false
        qty > unset ==> NullPointerException
        qty > minn ==> [minn] there is no field `minn` (did you mean `min`?)
        "#,
    );
    table.settings.parameters.insert("qty".into(), (long, Value::Long(5).into()));
    table.check("true ==> [] the parameter `qty` has the name of a field (rename the parameter)");
}

#[test]
fn a_column_that_is_not_allowed_is_never_read_or_suggested() {
    let mut table = Table::typed();
    table.columns.iter_mut().for_each(|it| it.allowed = ["qty", "group"].contains(&&*it.name));
    table.check(
        r#"
        qty == 7
        name != null ==> [name] the field `name` is not among the allowed columns
        nme != null ==> [nme] there is no field `nme` (the fields are `qty` and `group`)
        row.getString("NAME") != null ==> ["NAME"] the field `NAME` is not among the allowed columns
        row.exists("na" + "me") ==> ["na" + "me"] the field `name` is not among the allowed columns
        row.getString(qty > 0 ? "name" : "qty") == null && !row.exists(qty > 0 ? "name" : "qty")
        "#,
    );
}

#[test]
fn the_row_helper_finds_fields_by_name() {
    let mut table = Table::typed();
    table.add("blank", Value::String("".into()));
    table.check(
        r#"
        row.exists("QTY") && !row.exists("absent") && !row.exists(null)
        row.isNull("absent") && row.isNull("none") && row.isNull("blank") && !row.isNull("qty")
        row.getString("absent") == null && row.getString("blank") == ""
        row.getString(active ? "Name" : "group") == "Siti" && row.getInteger(name) == null
        row.getInteger("absent") > 1 ==> NullPointerException
        row.getLong("qty") > 1 ==> [getLong] row has no method `getLong` (the nearest: `getInteger`)
        "#,
    );
    table.add("row", Value::Long(1));
    table.check(
        r#"
        row == 1 && row.equals(1L)
        row.exists("qty") ==> [exists] Long has no method `exists` (that is a method of the `row` helper, which a field named `row` hides)
        "#,
    );
}
