//! Valid inputs for each target.

use crate::corpus;

#[rustfmt::skip]
pub const AWKWARD: &[&str] = &[
    "2147483647", "2147483648", "9223372036854775807L", "0x80000000", "1e308", "999999999", "0L", "0f", "é", "😀", "\u{feff}",
    "\\u", "\\ud83d", "\\", "\"\"\"", "'", "/*", "//", "\n", "\0", "${", "${TEST}", "%%GROUP%%", "$[41]", "#{", "<", ">>>", "[]", "null",
    "instanceof", "(Object)", "(char)", "(byte)", "(Comparable)", "(Number)", "(double)", "new", "?", ":", "row",
];

/// The corpus, and each builtin's example.
pub fn java() -> Vec<String> {
    let builtins = rowsplit_frontend::builtins::groups().flat_map(|group| group.builtins);
    let examples = builtins.map(|it| it.traits.example.to_owned());
    let cases = corpus::cases().into_iter().map(|it| it.condition);
    cases.chain(examples).chain(lines(JAVA)).collect()
}

pub fn expr() -> Vec<String> {
    lines(EXPR).collect()
}

pub fn talend() -> Vec<String> {
    lines(TALEND).collect()
}

pub fn projection() -> Vec<String> {
    let with_each =
        |predicate: String| lines(EXPRESSIONS).map(move |it| format!("{predicate}\n{it}"));
    lines(PREDICATES).flat_map(with_each).collect()
}

pub fn import() -> Vec<String> {
    FILES.split("\n\n").map(str::to_owned).collect()
}

fn lines(text: &str) -> impl Iterator<Item = String> {
    text.trim().lines().map(str::to_owned)
}

const JAVA: &str = r#"
"${GROUP}".equals(group) || "%%GROUP%%$[41,42]" == name /* why */
amount * 2 - qty >= 0.05 && -amount < price || amount == id
(active ? amount : qty) == (qty > 1 ? null : price) && (Object) name instanceof Comparable<?>
row.getString(active ? "name" : code) == row.getString("GROUP") && new byte[] {1, 2}[qty.intValue()] > 'a'
order_date == updated || payload.at("/tags/0").asText() == name || uid.version() == blob.length
"#;

const EXPR: &str = r#"
group=A AND qty>5 OR NOT (price <= 9.99 AND name != 'Siti Nur')
name Starts With J and name Ends With n or note Contains "a b" or code Like %-1_3
qty In List 1, 2, 3 AND group In List A,B AND [id] >= [qty]
name Is Null OR name Is Not Null AND num_text Is Number AND num_text Is Not Number AND name Is Letter
date_text Is Date yyyy-MM-dd AND code Matchs Pattern [A-Z]{2}-\d+
group = FROM_ARGUMENT(GROUP) OR name In List FROM_CONFIG(city) OR FROM_ARGUMENT(TEST)
order_date > 2022-01-01 AND updated < 2024-03-09T23:30:00Z AND amount = 249.500 AND active = true
num_text > 5 AND num_text < [name] AND payload Contains kind AND uid = 7 AND blob Is Null
"#;

const TALEND: &str = r#"
input_row.name.equals("A") || row1.qty > 5 && context.GROUP.equals(input_row.group)
Relational.ISNULL(input_row.name) || StringHandling.LEN(StringHandling.LEFT(input_row.name, 2)) > Mathematical.ABS(input_row.price)
TalendDate.compareDate(input_row.order_date, TalendDate.parseDate("yyyy-MM-dd", "2022-01-01")) > 0
((String) globalMap.get("GROUP")).equals(input_row.group) && new BigDecimal("1").compareTo(input_row.amount) < 0
{"logical_op": "and", "conditions": [{"column": "name", "function": "length", "operator": "<", "value": "9"}], "advanced": "input_row.active"}
{"logical_op": "or", "conditions": [{"column": "qty", "operator": ">=", "value": "\"10\""}, {"column": "amount", "operator": "!=", "value": "null"}]}
{"conditions": [{"column": "price", "function": "absolute_value", "operator": ">", "value": "1.5"}, {"column": "code", "function": "match", "operator": "==", "value": "\"a+\""}]}
{"conditions": [{"column": "group", "function": "lower_case_first", "operator": "==", "value": "'a'"}, {"column": "order_date", "operator": "<", "value": "new Date()"}]}
"#;

const PREDICATES: &str = r#"
columnNameIsIn(columnNames: ["name", "qty"])
and(columnHasType(Double), not(columnNameMatchesRegex("r.*")))
or(columnNameIsIn(["amount"]), columnHasType(type: Timestamp))
not(allColumns())
"#;

const EXPRESSIONS: &str = r#"
column
cast(column, Integer)
cast(expression: column, type: Decimal(10, 2))
dynamicAlias(cast(column, String), columnNameConcat([column, "_text"]))
dynamicAlias(expression: column, transformer: columnNameRegexReplace(column, "a(.)", "$1"))
column == null ? null : column.toString().trim()
column * 2 + id
cast(column, Date)
"#;

const FILES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<pipeline><info><parameters><parameter><name>MIN</name><default_value>5</default_value></parameter></parameters></info>
<transform><name>a</name><type>JavaFilter</type><condition>qty &gt; ${MIN} &amp;&amp; <![CDATA[id < 9]]></condition><send_true_to>b</send_true_to></transform>
<order><hop><from>a</from><to>b</to><enabled>Y</enabled></hop></order></pipeline>

<transformation><step><name>a</name><type>FilterRows</type><compare><condition><negated>N</negated><conditions>
<condition><negated>Y</negated><leftvalue>qty</leftvalue><function>&lt;=</function><rightvalue>price</rightvalue></condition>
<condition><operator>OR NOT</operator><leftvalue>group</leftvalue><function>IN LIST</function><value><type>String</type><text>A;B</text><isnull>N</isnull></value></condition>
<condition><operator>XOR</operator><leftvalue>order_date</leftvalue><function>=</function><value><type>Date</type><text>2022/01/01</text><mask>yyyy/MM/dd</mask></value></condition>
<condition><operator>AND</operator><leftvalue>name</leftvalue><function>LIKE</function><value><type>String</type><text>J%n?</text></value></condition>
</conditions></condition></compare></step></transformation>

<talendfile:ProcessType xmlns:talendfile="platform:/resource" defaultContext="Default">
<context name="Default"><contextParameter name="min" type="id_Integer" value="5"/></context>
<node componentName="tFilterRow"><elementParameter name="UNIQUE_NAME" value="a"/><elementParameter name="LOGICAL_OP" value="||"/>
<elementParameter name="CONDITIONS"><elementValue elementRef="INPUT_COLUMN" value="qty"/><elementValue elementRef="FUNCTION" value=""/>
<elementValue elementRef="OPERATOR" value="&gt;"/><elementValue elementRef="RVALUE" value="context.min"/></elementParameter>
<elementParameter name="USE_ADVANCED" value="true"/><elementParameter name="ADVANCED_COND" value="row2.name != null"/>
<metadata connector="FILTER"><column name="qty" type="id_Long" nullable="true"/><column name="name" type="id_String" nullable="false"/></metadata></node>
<connection connectorName="FLOW" label="row2" source="b" target="a"/></talendfile:ProcessType>"#;
