//! The edges of BigDecimal, JsonNode, UUID and InetAddress. The differential test has the rest.

use rowsplit_javalib::{Json, Value};

use super::{Table, check_lines};

/// `#1.50` stands for `new java.math.BigDecimal("1.50")`.
fn check_decimals(cases: &str) {
    let spell = |(index, piece): (usize, &str)| {
        let end = piece.find(|it: char| !"0123456789.E+-".contains(it)).unwrap_or(piece.len());
        let (number, rest) = piece.split_at(piece[..end].trim_end_matches('.').len());
        if index == 0 {
            piece.into()
        } else {
            format!("new java.math.BigDecimal(\"{number}\"){rest}")
        }
    };
    let table = Table::typed();
    check_lines(cases, |text| {
        let text = text
            .replace("Mode.", "java.math.RoundingMode.")
            .replace("Digits", "new java.math.MathContext");
        table.outcome(&text.split('#').enumerate().map(spell).collect::<String>())
    });
}

#[test]
fn decimals_keep_their_scale() {
    check_decimals(
        r#"
        "" + #1.50.add(#1) + " " + #1.50.multiply(#2.0) + " " + #100.stripTrailingZeros() == "2.50 3.000 1E+2"
        "" + #1.00.divide(#8) + " " + #100.divide(#0.1) + " " + #6.00.divide(#2) == "0.125 1.00E+3 3.00"
        "" + #2.divide(#3, Digits(3)) + " " + #999.9.round(Digits(3)) == "0.667 1.00E+3"
        "" + #-7.5.remainder(#2) + " " + #0.0000001 + " " + #0E+3.toPlainString() == "-1.5 1E-7 0"
        "" + #-2.5.setScale(0, Mode.HALF_EVEN) + #-2.5.setScale(0, Mode.HALF_UP) + #-0.1.setScale(0, Mode.FLOOR) == "-2-3-1"
        "" + java.math.BigDecimal.valueOf(100.0) + " " + java.math.BigDecimal.valueOf(1e10) == "100.0 1.0E+10"
        !#1.50.equals(#1.5) && #1.50.compareTo(#1.5) == 0 && #1.50.hashCode() == 4652
        #1.divide(#3) > 0 ==> ArithmeticException
        #1.divide(#0, Mode.UP) > 0 ==> ArithmeticException
        #1.25.setScale(1) > 0 ==> ArithmeticException
        #1E > 0 ==> NumberFormatException
        "#,
    );
}

#[test]
fn decimals_cross_each_width_without_loss() {
    check_decimals(
        r#"
        #9223372036854775807 + 1 == #9223372036854775808 && -#-9223372036854775808 > 0
        #170141183460469231731687303715884105727 + 1 - 2 == #170141183460469231731687303715884105726
        (#-170141183460469231731687303715884105727 - 1).abs() == #2.pow(127)
        #2.pow(200).divide(#2.pow(199)).equals(#2) && #2.pow(64).longValue() == 0
        #1E+2000000000 > #1E-2000000000 && #1E-2000000000.setScale(0, Mode.UP) == 1
        #1E+400.doubleValue() == Double.POSITIVE_INFINITY && #1E+2000000000.longValue() == 0
        #1E+2000000000 + 1 > 0 ==> LimitExceededException
        #2.pow(999999999) > 0 ==> LimitExceededException
        #1.setScale(10000) > 0 ==> LimitExceededException
        #1E+2000000000 * #1E+2000000000 > 0 ==> ArithmeticException
        "#,
    );
}

#[test]
fn json_is_read_in_place() {
    let json = br#"{ "a" : [1, "]\"", {"b": null}] , "n\u0061me": "x\ny", "k": 1, "k": 2.50, "big": 12345678901234567890 }"#;
    let mut table = Table::typed();
    table.add("json", Value::Json(Json::parse(json).unwrap()));
    table.check(
        r#"
        json.size() == 4 && json.get("a").size() == 3 && json.at("/a/1").asText() == "]\""
        json.at("/a/2").has("b") && !json.at("/a/2").hasNonNull("b") && json.at("/a/2/b").asText() == "null"
        json.get("name").asText() == "x\ny" && json.get("k").asText() == "2.5" && json.get("k").asInt() == 2
        json.get("big").asLong() == -6101065172474983726L && json.get("big").decimalValue().precision() == 20
        json.toString() == "{\"a\":[1,\"]\\\"\",{\"b\":null}],\"name\":\"x\\ny\",\"k\":2.5,\"big\":12345678901234567890}"
        json == new com.fasterxml.jackson.databind.ObjectMapper().readTree(json.toString())
        json.get("absent").asInt() == 0 ==> NullPointerException
        json.at("a") == null ==> IllegalArgumentException
        new com.fasterxml.jackson.databind.ObjectMapper().readTree("[1,") == null ==> JsonParseException
        new com.fasterxml.jackson.databind.ObjectMapper().readTree("[".repeat(1001)) == null ==> LimitExceededException
        "#,
    );
}

#[test]
fn addresses_are_literals() {
    Table::typed().check(
        r#"
        java.net.InetAddress.getByName("010.1").toString() == "/10.0.0.1"
        java.net.InetAddress.getByName("[::ffff:10.0.0.1]") == java.net.InetAddress.getByName("10.0.0.1")
        java.net.InetAddress.getByName("10.0.0.256") == null ==> UnknownHostException
        java.net.InetAddress.getByName("localhost") == null ==> UnknownHostException
        java.util.UUID.fromString("1-2-3-4") == null ==> IllegalArgumentException
        "#,
    );
}
