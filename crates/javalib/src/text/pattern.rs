//! Runs of bytes that a text may have, which vector code can look for.

const UPPER_CASE: u128 = ((1 << 26) - 1) << b'A';
const LOWER_CASE: u128 = ((1 << 26) - 1) << b'a';

/// A byte of each class in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BytePattern {
    pub classes: Vec<ByteClass>,
    pub place: Place,
}

/// Where in the text a pattern must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    Start,
    End,
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteClass {
    /// The bytes that have these bits under the mask.
    Masked { mask: u8, wanted: u8 },
    /// Some of ASCII, and either all other bytes or none.
    Set { ascii: u128, others: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
}

impl BytePattern {
    pub fn literal(bytes: &[u8], place: Place) -> Self {
        Self { classes: bytes.iter().copied().map(ByteClass::only).collect(), place }
    }

    pub fn anywhere(class: ByteClass) -> Self {
        Self { classes: vec![class], place: Place::Anywhere }
    }

    /// What ASCII text must have, to have this once it is in that case.
    pub fn before(&self, case: Case) -> Self {
        Self { classes: self.classes.iter().map(|it| it.before(case)).collect(), ..*self }
    }

    pub fn is_impossible(&self) -> bool {
        self.classes.contains(&ByteClass::NONE)
    }

    /// The mask and the wanted bits of `count` bytes from `start`, as little-endian integers. A
    /// class that is no mask lets every byte through.
    pub fn word(&self, start: usize, count: usize) -> (u64, u64) {
        let classes = self.classes.iter().skip(start).take(count).zip((0..).step_by(8));
        classes.fold((0, 0), |(masks, bits), (class, shift)| match *class {
            ByteClass::Masked { mask, wanted } => {
                (masks | u64::from(mask) << shift, bits | u64::from(wanted) << shift)
            }
            ByteClass::Set { .. } => (masks, bits),
        })
    }
}

impl ByteClass {
    pub const ANY: Self = Self::Masked { mask: 0, wanted: 0 };
    pub const NONE: Self = Self::Set { ascii: 0, others: false };
    pub const ASCII: Self = Self::Masked { mask: 0x80, wanted: 0 };
    pub const NOT_ASCII: Self = Self::Masked { mask: 0x80, wanted: 0x80 };

    pub const fn only(byte: u8) -> Self {
        Self::Masked { mask: !0, wanted: byte }
    }

    /// A mask wherever one can stand for the set, since that is quicker to test.
    pub fn new(ascii: u128, others: bool) -> Self {
        let (mut in_all, mut in_any, mut rest) = (!0u8, 0u8, ascii);
        while rest != 0 {
            let member = rest.trailing_zeros() as u8;
            (in_all, in_any, rest) = (in_all & member, in_any | member, rest & (rest - 1));
        }
        let free = in_all ^ in_any;
        match (ascii, others) {
            (0, true) => Self::NOT_ASCII,
            (u128::MAX, true) => Self::ANY,
            (_, false) if ascii.count_ones() == 1 << free.count_ones() => {
                Self::Masked { mask: !free, wanted: in_all }
            }
            _ => Self::Set { ascii, others },
        }
    }

    /// A bit for each of its ASCII members.
    pub fn ascii(self) -> u128 {
        match self {
            Self::Set { ascii, .. } => ascii,
            Self::Masked { mask: 0xFF, wanted } => 1u128.checked_shl(wanted.into()).unwrap_or(0),
            Self::Masked { mask, wanted } => {
                (0..128).filter(|byte| byte & mask == wanted).fold(0, |all, byte| all | 1 << byte)
            }
        }
    }

    /// The number of its members.
    pub fn count(self) -> u32 {
        match self {
            Self::Masked { mask, .. } => 1 << mask.count_zeros(),
            Self::Set { ascii, others } => ascii.count_ones() + 128 * u32::from(others),
        }
    }

    pub fn is_masked(self) -> bool {
        matches!(self, Self::Masked { .. })
    }

    pub fn is_ascii(self) -> bool {
        self.count() == self.ascii().count_ones()
    }

    fn before(self, case: Case) -> Self {
        let (ascii, distance) = (self.ascii(), b'a' - b'A');
        let ascii = match case {
            Case::Lower => ascii & !UPPER_CASE | (ascii & LOWER_CASE) >> distance,
            Case::Upper => ascii & !LOWER_CASE | (ascii & UPPER_CASE) << distance,
        };
        Self::new(ascii, false)
    }
}
