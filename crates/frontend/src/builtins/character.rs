//! `java.lang.Character`.

use rowsplit_javalib::character::{self, Category, category, type_number};
use rowsplit_javalib::{Result, Text};

use super::{Boxed, Group, builtins};

pub(super) static GROUPS: &[&Group] = &[&CHARACTER, &TESTS, &CASES, &CATEGORIES];

builtins! {
    static CHARACTER: Character in Text;

    /// The lowest `char`.
    #[example = "Character.MIN_VALUE == 0"]
    Constant MIN_VALUE() -> u16 { u16::MIN }

    /// The highest `char`.
    #[example = "Character.MAX_VALUE == 65535"]
    Constant MAX_VALUE() -> u16 { u16::MAX }

    /// The same as `valueOf`.
    #[example = "new Character('a').equals('a')"]
    #[intrinsic = Intrinsic::BoxValue]
    Constructor new(character: u16) -> Boxed<u16> { Boxed(character) }

    /// The character as an object.
    #[example = "Character.valueOf('a').equals('a')"]
    #[intrinsic = Intrinsic::BoxValue]
    Function valueOf(character: u16) -> Boxed<u16> { Boxed(character) }

    /// The character as a primitive.
    #[example = "Character.valueOf('a').charValue() == 'a'"]
    #[intrinsic = Intrinsic::PrimitiveValue]
    Method charValue(character: Boxed<u16>) -> u16 { character.0 }

    /// The difference of the two characters' codes.
    #[example = "Character.valueOf('c').compareTo('a') == 2"]
    Method compareTo(character: Boxed<u16>, other: Boxed<u16>) -> i32 {
        i32::from(character.0) - i32::from(other.0)
    }

    /// The difference of the two characters' codes.
    #[example = "Character.compare('a', 'c') == -2"]
    Function compare(left: u16, right: u16) -> i32 { i32::from(left) - i32::from(right) }

    /// The text of one character.
    #[example = r#"Character.toString('a').equals("a")"#]
    Function toString[cx](character: u16) -> Text<'a> { Text::from_unit(cx, character) }

    /// The text of one code point.
    #[example = r#"Character.toString(0x1F600).equals("😀")"#]
    Function toString[cx](character: i32) -> Result<Text<'a>> { Text::from_code_point(cx, character) }

    /// The value of a digit or a Latin letter in a radix, or -1.
    #[example = "Character.digit('f', 16) == 15"]
    Function digit(character: i32, radix: i32) -> i32 {
        character::digit(character.cast_unsigned(), radix).map_or(-1, u32::cast_signed)
    }

    /// The digit or small letter for a value in a radix, or the character zero.
    #[example = "Character.forDigit(15, 16) == 'f'"]
    Function forDigit(digit: i32, radix: i32) -> u16 { character::for_digit(digit, radix).unwrap_or(0) }

    /// The number that a character stands for: 10 to 35 for Latin letters, -2 for a fraction, -1 for none.
    #[example = "Character.getNumericValue('7') == 7"]
    Function getNumericValue(character: i32) -> i32 { character::numeric_value(character.cast_unsigned()) }

    /// The Unicode category, as one of the constants such as `UPPERCASE_LETTER`.
    #[example = "Character.getType('€') == Character.CURRENCY_SYMBOL"]
    #[cost = Cost::Medium]
    Function getType(character: i32) -> i32 { type_number(category(character.cast_unsigned())) }

    /// How many UTF-16 units a code point takes.
    #[example = "Character.charCount(0x1F600) == 2"]
    Function charCount(character: i32) -> i32 { 1 + i32::from(character > 0xFFFF) }

    /// Whether it is either half of a surrogate pair.
    #[example = r#"Character.isSurrogate("😀".charAt(1))"#]
    Function isSurrogate(character: u16) -> bool { (0xD800..0xE000).contains(&character) }

    /// Whether it is the first half of a surrogate pair.
    #[example = r#"Character.isHighSurrogate("😀".charAt(0))"#]
    Function isHighSurrogate(character: u16) -> bool { (0xD800..0xDC00).contains(&character) }

    /// Whether it is the second half of a surrogate pair.
    #[example = r#"Character.isLowSurrogate("😀".charAt(1))"#]
    Function isLowSurrogate(character: u16) -> bool { (0xDC00..0xE000).contains(&character) }
}

/// A `char` widens to the `int` that these take.
macro_rules! tests {
    ($($(#[$($doc:tt)*])* $name:ident $test:ident $example:literal;)*) => {
        builtins! {
            static TESTS: Character in Text;
            $(
                $(#[$($doc)*])*
                #[example = concat!("Character.", stringify!($name), "(", stringify!($example), ")")]
                Function $name(character: i32) -> bool { character::$test(character.cast_unsigned()) }
            )*
        }
    };
}

tests! {
    /// Whether it is a decimal digit of any script.
    isDigit is_digit '7';
    /// Whether it is a letter of any script.
    isLetter is_letter 'é';
    /// Whether it is a letter or a decimal digit.
    isLetterOrDigit is_letter_or_digit 'x';
    /// Whether it is a letter, a letter-like number, or a mark that is part of a word.
    isAlphabetic is_alphabetic 'Ⅷ';
    /// Whether it is in upper case.
    isUpperCase is_upper_case 'É';
    /// Whether it is in lower case.
    isLowerCase is_lower_case 'ß';
    /// Whether it is white space. A no-break space is not.
    isWhitespace is_whitespace '\t';
    /// Whether it is one of Unicode's spaces or separators. A tab is not.
    isSpaceChar is_space_char ' ';
    /// Whether it is a control character.
    isISOControl is_iso_control '\n';
    /// Whether Unicode 15.0 has it.
    isDefined is_defined '€';
    /// Whether a Java name may start with it.
    isJavaIdentifierStart is_java_identifier_start '_';
    /// Whether a Java name may contain it.
    isJavaIdentifierPart is_java_identifier_part '1';
}

macro_rules! cases {
    ($($name:ident $map:ident $case:literal $from:literal $to:literal;)*) => {
        builtins! {
            static CASES: Character in Text;
            $(
                #[doc = concat!("The character in ", $case, " case, if that is one character.")]
                #[example = concat!("Character.", stringify!($name), "('", $from, "') == '", $to, "'")]
                Function $name(character: u16) -> u16 { character::$map(character.into()) as u16 }

                #[doc = concat!("The code point in ", $case, " case, if that is one code point.")]
                #[example = concat!("Character.", stringify!($name), "((int) '", $from, "') == '", $to, "'")]
                Function $name(character: i32) -> i32 { character::$map(character.cast_unsigned()).cast_signed() }
            )*
        }
    };
}

cases! {
    toUpperCase to_upper_case "upper" "é" "É";
    toLowerCase to_lower_case "lower" "É" "é";
    toTitleCase to_title_case "title" "ǆ" "ǅ";
}

macro_rules! categories {
    ($($name:ident $category:ident $code:literal $example:literal;)*) => {
        builtins! {
            static CATEGORIES: Character in Text;
            $(
                #[doc = concat!("What `getType` gives for Unicode's category ", $code, ".")]
                #[example = concat!("Character.getType(", stringify!($example), ") == Character.", stringify!($name))]
                Constant $name() -> i8 { type_number(Category::$category) as i8 }
            )*
        }
    };
}

categories! {
    UPPERCASE_LETTER UppercaseLetter "Lu" 'A';
    LOWERCASE_LETTER LowercaseLetter "Ll" 'a';
    OTHER_LETTER OtherLetter "Lo" '東';
    NON_SPACING_MARK NonspacingMark "Mn" 0x301;
    DECIMAL_DIGIT_NUMBER DecimalNumber "Nd" '7';
    SPACE_SEPARATOR SpaceSeparator "Zs" ' ';
    CONTROL Control "Cc" '\n';
    FORMAT Format "Cf" 0xFEFF;
    DASH_PUNCTUATION DashPunctuation "Pd" '-';
    OTHER_PUNCTUATION OtherPunctuation "Po" '!';
    MATH_SYMBOL MathSymbol "Sm" '+';
    CURRENCY_SYMBOL CurrencySymbol "Sc" '$';
    OTHER_SYMBOL OtherSymbol "So" '©';
}
