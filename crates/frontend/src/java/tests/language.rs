use super::Table;

#[test]
fn literals() {
    Table::typed().check(
        r#"
        0x1F == 31 && 0b101 == 5 && 017 == 15 && 1_000__0 == 10000 && 0 == 00
        0xFFFFFFFF == -1 && 0xFFFFFFFFL == 4294967295L && 0x1e+1 == 31
        -2147483648 < 0 && -9223372036854775808L < 0
        1e3 == 1000 && .5 == 5e-1 && 1. == 1d && 1.5F == 1.5 && 0.1f != 0.1 && 09.5 == 9.5
        0x1.8p1 == 3 && 0x1p-1074 == 4.9e-324 && 0x.8p0f == .5
        '\n' == 10 && '\'' == 39 && '\101' == 'A' && '\u0041' == 65 && '\s' == ' ' && '"' == 34
        "\ud83d\ude00" == "😀" && "\ud83d" + "\ude00" == "😀" && "\400" == " 0"
        "\\u0041" != "A" && "\uu0041" == "A" && \u0071ty \u003e 1
        /* a */ qty /**/ > 1 // qty < 1
        "#,
    );
    let block = "\"\"\"\r\n   a \"b\" \r\n    c\\\n   d\n   \"\"\" == \"a \\\"b\\\"\\n cd\\n\"";
    assert_eq!(Table::typed().outcome(block), "true");
}

#[test]
fn operators() {
    Table::typed().check(
        r#"
        1 + 2 * 3 - 4 / 2 == 5 && 10 - 3 - 2 == 5 && 1 << 2 + 1 == 8 && (1 | 2 ^ 3 & 4) == 3
        true || false && false
        1 < 2 == true != false
        2147483647 + 1 < 0 && 2147483647 + 1L > 0 && 1 << 33 == 2 && 1 << 33L == 2 && 1L << 33 > 2
        -8 >> 1 == -4 && -8 >>> 28 == 15 && ~qty == -8 && - -qty == +qty && 'a' + 1 == 98
        qty / 2 == 3 && qty / 2.0 == 3.5 && -qty % 4 == -3 && 16777217 == 16777216f
        (active & true) && (active ^ false) && (false | active)
        (qty) - 1 == 6 && (int) -1.9 == -1 && (byte) 200 == -56 && (double) qty == 7 && (char) 65 == 'A'
        1 + 2 + "a" + 1 + 2 + null + 'c' + 1.0 + none == "3a12nullc1.0null"
        qty / 0 > 1 ==> ArithmeticException
        none > 1 ==> NullPointerException
        false & none > 1 ==> NullPointerException
        false && none > 1 ==> false
        (Boolean) null ==> NullPointerException
        (Object) name instanceof String && !(group instanceof String) && stamp instanceof java.util.Date
        (long) (Object) qty == 7 && (Comparable<java.util.List<? extends Long>>) qty != null
        (String) (Object) qty == "7" ==> ClassCastException
        blob.length == 2 && blob[1] == -1 && new long[] {1, qty,}[1] == 7 && new byte[] {1, -1} == blob
        new String[] {}.length == 0 && new Character[] {65}[0] == 'A'
        blob[2] > 0 ==> ArrayIndexOutOfBoundsException
        "#,
    );
}

#[test]
fn conditionals_have_java_types() {
    Table::typed().check(
        r#"
        false ? false : false ? false : true ? true ? true : false : false
        "" + (active ? 'a' : 0) + (active ? 'a' : 1 + 1) + (active ? 'a' : -1) + (active ? 'a' : 0L) == "aa9797"
        "" + (active ? qty : price) + (active ? 1 : "b") + (active ? null : 0) == "7.01null"
        (active ? none : qty) == null
        (active ? none : 0) == 0 ==> NullPointerException
        (active ? null : 0) > 0 ==> NullPointerException
        (active ? stamp : day) instanceof java.sql.Timestamp
        "#,
    );
}
