//! Refusals and warnings, each as `[the place] message (help)`.

use super::Table;
use crate::Severity;

#[test]
fn slips_from_other_languages() {
    Table::typed().check(
        r#"
        qty = 7 ==> [=] `=` assigns, and a condition cannot (write `==`; for an Expression Filter condition, pass `--dialect expr`)
        qty > 1 && name = "Siti" ==> [=] `=` assigns, and a condition cannot (write `==`)
        qty > 1 AND qty < 9 ==> [AND] `AND` is not an operator in Java (write `&&`; for an Expression Filter condition, pass `--dialect expr`)
        (qty > 1) or (qty == 0) ==> [or] `or` is not an operator in Java (write `||`)
        NOT active ==> [NOT] `NOT` is not an operator in Java (write `!`, with brackets around a comparison)
        not(active) ==> [not] `not` is not an operator in Java (write `!`, with brackets around a comparison)
        qty <> 7 ==> [<>] `<>` is not an operator in Java (write `!=`)
        qty === 7 ==> [===] `===` is not an operator in Java (write `==`)
        qty => 7 ==> [=>] `=>` is not an operator in Java (write `>=`; for an Expression Filter condition, pass `--dialect expr`)
        name == 'Siti' ==> ['Siti'] single quotes hold exactly one character; text takes double quotes (write "Siti")
        name.equals('Siti') ==> ['Siti'] single quotes hold exactly one character; text takes double quotes (write "Siti")
        name.equals('') ==> [''] single quotes hold exactly one character; text takes double quotes (write "")
        name.contains('S') ==> [contains('S')] `contains` does not take (char) (write `contains(CharSequence)`: "S")
        name == 'S' ==> [==] `==` does not apply to a String and a char (write "S")
        name is null ==> [is] `is` is not an operator in Java (write `== null` or `!= null`; for an Expression Filter condition, pass `--dialect expr`)
        name IN ("a", "b") ==> [IN] `IN` is not an operator in Java (write `java.util.Arrays.asList("A", "B").contains(field)`)
        name LIKE "S%" ==> [LIKE] `LIKE` is not an operator in Java (use `contains`, `startsWith`, `endsWith` or `matches`; for an Expression Filter condition, pass `--dialect expr`)
        qty between 1 and 9 ==> [between] `between` is not an operator in Java (write two comparisons: `field >= 1 && field <= 5`; for an Expression Filter condition, pass `--dialect expr`)
        name == “Siti” ==> [“] “ is not a quote in Java (put text between straight ")
        qty ≥ 7 ==> [≥] `≥` is not an operator in Java (write `>=`)
        return qty > 1; ==> [return] a condition is one expression, without `return` (remove `return`)
        qty > 1; ==> [;] a condition is one expression, without `;` (remove the `;`)
        if (qty > 1) ==> [if] there is no function `if`: a method needs a value or a class before it (write `test ? this : that`)
        1 < qty < 9 ==> [<] `<` does not apply to a boolean and an int (for a range, write 1 < x && x < 5)
        !qty == 7 ==> [qty] `!` needs a boolean, and this is a Long (put the comparison in brackets: !(a == b))
        qty == 1 || 2 ==> [2] `||` needs a boolean, and this is an int (repeat the comparison: a == 1 || a == 2)
        name == Siti ==> [Siti] there is no field `Siti` (for text, write "Siti"; the fields are `name`, `id`, `qty`, `price`, `amount`, `day`, `stamp`, `active`, `blob`, `coût-net`, `none` and `group`)
        active == True ==> [True] there is no field `True` (did you mean `true`?)
        name == NULL ==> [NULL] there is no field `NULL` (did you mean `null`?)
        price > 1,5 ==> [,] unexpected `,` (a number has a point before its fraction, and no commas)
        name.matches("\d+") ==> ["\d+"] `\d` is not an escape in Java (for a backslash, write two: `\\d`)
        input_row.qty > 1 ==> [input_row] there is no field `input_row` (the fields are `name`, `id`, `qty`, `price`, `amount`, `day`, `stamp`, `active`, `blob`, `coût-net`, `none` and `group`; for a tFilterRow condition, pass `--dialect talend`)
        x -> true ==> [->] lambdas are not supported
        [qty] > 1 ==> [[] expected a value, found `[` (a field has no brackets, and a list is `java.util.List.of(..)`)
        "#,
    );
}

#[test]
fn unfinished_text() {
    Table::typed().check(
        r#"
        // nothing ==> [// nothing] the condition is empty
        qty > ==> [>] expected a value after `>`
        (qty > 1 ==> [(] this `(` is not closed
        qty > 1) ==> [)] this `)` closes nothing
        name. ==> [.] expected a name after `.`
        name.equals("Siti) ==> ["Siti)] the closing quote is missing
        qty > 1 /* why ==> [/] this comment has no `*/`
        qty 7 ==> [7] expected an operator, found `7`
        active ? true ==> [true] the condition is unfinished after `true`
        new String[3].length > 0 ==> [[] an array is made from its members (write `new String[] {"A", "B"}`)
        "#,
    );
}

#[test]
fn unknown_names_get_the_nearest() {
    Table::typed().check(
        r#"
        qyt > 1 ==> [qyt] there is no field `qyt` (did you mean `qty`?)
        QTY > 1 ==> [QTY] there is no field `QTY` (did you mean `qty`?)
        Name.isEmpty() ==> [Name] there is no field `Name` (did you mean `name`?)
        warehouse > 1 ==> [warehouse] there is no field `warehouse` (the fields are `name`, `id`, `qty`, `price`, `amount`, `day`, `stamp`, `active`, `blob`, `coût-net`, `none` and `group`)
        name.startWith("S") ==> [startWith] String has no method `startWith` (the nearest: `startsWith`)
        name.length > 1 ==> [length] `length` is a method, and needs brackets (write length())
        name.size() > 1 ==> [size] String has no method `size` (the nearest: `length`)
        qty.startsWith("7") ==> [startsWith] Long has no method `startsWith` (that is a method of String: write toString().startsWith(..))
        blob.length() > 1 ==> [length] Object has no method `length` (an array's `length` has no brackets)
        Math.PIE > 1 ==> [PIE] Math has no `PIE` (did you mean `PI`?)
        length(name) > 1 ==> [length] there is no function `length`: a method needs a value or a class before it (write value.length(..))
        nvl(group, "A") == "A" ==> [nvl] there is no function `nvl`: a method needs a value or a class before it (write HopFunctions.nvl(..))
        day.before(new Date()) ==> [Date] `Date` needs its package, since a condition has no imports (write java.util.Date)
        amount.compareTo(BigDecimal.ONE) > 0 ==> [BigDecimal.ONE] `BigDecimal` needs its package, since a condition has no imports (write java.math.BigDecimal)
        StringUtils.isEmpty(name) ==> [StringUtils] the class `StringUtils` is not supported (the nearest: `String`, `StringBuilder` and `routines.StringHandling`)
        row.qty > 1 ==> [qty] row has no `qty` (write row.getString("qty"))
        "#,
    );
}

#[test]
fn nothing_reaches_outside() {
    Table::typed().check(
        r#"
        new java.io.File("x").exists() ==> [java.io.File] the class `java.io.File` is not supported (the nearest: `java.text.SimpleDateFormat`, `Float` and `Double`)
        Runtime.getRuntime() != null ==> [Runtime] the class `Runtime` is not supported (the nearest: `java.math.RoundingMode`)
        System.getenv("HOME") != null ==> [getenv] System has no method `getenv` (the nearest: `currentTimeMillis` and `toString`)
        name.getClass() != null ==> [getClass] String has no method `getClass` (the nearest: `getBytes`, `toLowerCase` and `equals`)
        Class.forName("x") != null ==> [Class] the class `Class` is not supported (the nearest: `java.nio.charset.Charset`, `java.util.HashSet` and `java.util.List`)
        java.net.InetAddress.getByName("10.0.0.1").getHostName() != null ==> [getHostName] InetAddress has no method `getHostName` (the nearest: `getHostAddress` and `getByName`)
        "#,
    );
}

#[test]
fn type_errors_say_how_to_convert() {
    Table::typed().check(
        r#"
        qty ==> [qty] a condition needs a boolean, and this is a Long
        name == 7 ==> [==] `==` does not apply to a String and an int (write "7")
        qty == "7" ==> [==] `==` does not apply to a Long and a String (write 7L)
        name > 5 ==> [>] `>` does not apply to a String and an int (write Double.parseDouble(name))
        name > "A" ==> [>] `>` does not apply to a String and a String (write a.compareTo(b) > 0)
        day > stamp ==> [>] `>` does not apply to a Date and a Timestamp (write a.after(b))
        day.after("2024-01-01") ==> [after("2024-01-01")] `after` does not take (String) (write `after(Date)`: new java.text.SimpleDateFormat("yyyy-MM-dd").parse("2024-01-01"))
        name.substring(qty) == "" ==> [substring(qty)] `substring` does not take (Long) (write `substring(int)` or `substring(int, int)`: qty.intValue())
        amount.compareTo(0) > 0 ==> [compareTo(0)] `compareTo` does not take (int) (write `compareTo(BigDecimal)`: java.math.BigDecimal.valueOf(0))
        qty.compareTo(5) > 0 ==> [compareTo(5)] `compareTo` does not take (int) (write `compareTo(Long)`: 5L)
        amount / 2 > 1 ==> [/] `/` does not apply to a BigDecimal and an int (say how to round: a.divide(b, 2, java.math.RoundingMode.HALF_UP))
        amount % 2 > 1 ==> [%] `%` does not apply to a BigDecimal and an int (write a.remainder(b))
        (int) qty == 7 ==> [(int) qty] a Long cannot be cast to int (write qty.intValue())
        id == 3000000000 ==> [3000000000] `3000000000` is too large for an int (write 3000000000L)
        id == 99999999999999999999L ==> [99999999999999999999L] `99999999999999999999L` is too large for a long (write new java.math.BigDecimal("99999999999999999999"))
        qty == 08 ==> [08] `08` is not a number (a leading 0 makes it octal: write 8)
        qty.longValue() == null ==> [==] `==` does not apply to a long and null (a primitive is never null)
        qty.longValue().equals(7) ==> [equals] a long has no methods (compare primitives with `==`, `<` and `>`)
        "#,
    );
}

#[test]
fn odd_field_names_point_to_the_row_helper() {
    let mut table = Table::typed();
    table.add("unit price", rowsplit_javalib::Value::Double(2.5));
    table.add("address.city", rowsplit_javalib::Value::String("Bogor".into()));
    table.add("new", rowsplit_javalib::Value::Boolean(true));
    table.check(
        r#"
        coût-net > 1 ==> [coût-net] the field `coût-net` has a name that Java cannot spell (write row.getInteger("coût-net"))
        unit price > 1 ==> [unit price] the field `unit price` has a name that Java cannot spell (write row.getNumber("unit price"))
        `unit price` > 1 ==> [unit price] the field `unit price` has a name that Java cannot spell (write row.getNumber("unit price"))
        "unit price" > 1 ==> [>] `>` does not apply to a String and an int (write row.getNumber("unit price"))
        unitprice > 1 ==> [unitprice] there is no field `unitprice` (did you mean row.getString("unit price")?)
        address.city == "Bogor" ==> [address.city] the field `address.city` has a name that Java cannot spell (write row.getString("address.city"))
        new == true ==> [new] the field `new` has a name that Java cannot spell (write row.getBoolean("new"))
        row.getInteger("coût-net") == 3 && row.getNumber("Unit Price") == 2.5
        "#,
    );
}

#[test]
fn what_can_never_work_draws_a_warning() {
    Table::typed().check_warnings(
        Severity::Warning,
        r#"
        qty.equals(7) ==> [qty.equals(7)] `equals` is always false here: a Long never equals an Integer (compare numbers with `==`)
        price.equals(7) ==> [price.equals(7)] `equals` is always false here: a Double never equals an Integer (compare numbers with `==`)
        amount.equals(0.1) ==> [amount.equals(0.1)] `equals` is always false here: a BigDecimal never equals a Double (compare numbers with `==`)
        "7".equals(qty) ==> ["7".equals(qty)] `equals` is always false here: a String never equals a Long (write 7L)
        qty.equals("7") ==> [qty.equals("7")] `equals` is always false here: a Long never equals a String (write 7L)
        name.equals('S') ==> [name.equals('S')] `equals` is always false here: a String never equals a Character (write "S")
        java.util.Objects.equals(qty, 7) ==> [java.util.Objects.equals(qty, 7)] `equals` is always false here: a Long never equals an Integer (compare numbers with `==`)
        java.util.Arrays.asList(1, 7).contains(qty) ==> [java.util.Arrays.asList(1, 7).contains(qty)] `contains` is always false here: an Integer never equals a Long (write each member as a Long: 5L is a Long, 5.0 a Double)
        id > 30 * 24 * 60 * 60 * 1000 ==> [30 * 24 * 60 * 60 * 1000] this overflows an int: it is -1702967296, not 2592000000 (make the first number a long, as in 30L)
        name.matches("[a-") ==> ["[a-"] each row that gets here throws PatternSyntaxException: unexpected end near index 3 of [a-
        amount.compareTo(new java.math.BigDecimal("1,5")) > 0 ==> [new java.math.BigDecimal("1,5")] each row that gets here throws NumberFormatException: "1,5" is no decimal number
        qty > 1 / 0 ==> [1 / 0] each row that gets here throws ArithmeticException: / by zero
        qty.equals(7L) && day.equals(stamp) && name.matches("[a-z]") ==> none
        "#,
    );
}

#[test]
fn a_nullable_field_without_a_guard_draws_advice() {
    Table::typed().check_warnings(
        Severity::Advice,
        r#"
        qty > 1 && qty < 9 ==> [qty] a row on which `qty` is null throws here (test it first: qty != null && ..)
        name.isEmpty() && name != null ==> [name] a row on which `name` is null throws here (test it first: name != null && ..)
        qty != null || qty > 1 ==> [qty] a row on which `qty` is null throws here (test it first: qty != null && ..)
        active ==> [active] a row on which `active` is null throws here (test it first: active != null && ..)
        amount > 1 ==> [amount] a row on which `amount` is null throws here (test it first: amount != null && ..)
        qty != null && qty > 1 ==> none
        qty == null || qty > 1 ==> none
        !(qty == null || name == null) && name.length() < qty ==> none
        qty == null ? false : qty > 1 ==> none
        "A".equals(name) && name.isEmpty() ==> none
        !row.isNull("qty") && row.getInteger("qty") > 1 ==> none
        name == "A" || qty == id ==> none
        "#,
    );
}
