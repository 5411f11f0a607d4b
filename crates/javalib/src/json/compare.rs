//! `JsonNode.equals` and `hashCode`.

use bigdecimal::num_bigint::BigInt;

use super::{Json, JsonKind, JsonString};
use crate::Decimal;
use crate::number::{double_bits, hash_long};

impl Json<'_> {
    /// By content. The order of an object's members does not count, and 1 is not 1.0.
    pub fn equals(self, other: Json<'_>) -> bool {
        match self.kind() {
            _ if self.0 == other.0 => true,
            kind if kind != other.kind() => false,
            JsonKind::Real => double_bits(self.real()) == double_bits(other.real()),
            JsonKind::String => self.as_string() == other.as_string(),
            JsonKind::Array => {
                let mut others = other.elements();
                self.elements().all(|it| others.next().is_some_and(|other| it.equals(other)))
                    && others.next().is_none()
            }
            JsonKind::Object => {
                let [own, others]: [foldhash::HashMap<_, _>; 2] =
                    [self, other].map(|it| it.members().collect());
                own.len() == others.len()
                    && own
                        .iter()
                        .all(|(key, it)| others.get(key).is_some_and(|other| it.equals(*other)))
            }
            _ => self.without_sign_of_zero() == other.without_sign_of_zero(),
        }
    }

    pub fn hash_code(self) -> i32 {
        let mix = |hash: i32, next: i32| hash.wrapping_mul(31).wrapping_add(next);
        let of_string = |string: JsonString| string.units().map(i32::from).fold(0, mix);
        match self.kind() {
            JsonKind::Missing => 3,
            JsonKind::Null => 4,
            JsonKind::Boolean => 1 + 2 * i32::from(self.is_true()),
            JsonKind::Whole => match (self.whole(), BigInt::parse_bytes(self.0, 10)) {
                (Some(whole), _) => whole.try_into().unwrap_or(hash_long(whole)),
                (_, big) => Decimal::Big(&big.unwrap_or_default().into()).unscaled_hash_code(),
            },
            JsonKind::Real => hash_long(double_bits(self.real())),
            JsonKind::String => self.as_string().map_or(0, of_string),
            JsonKind::Array => self.elements().map(Self::hash_code).fold(1, mix),
            JsonKind::Object => (self.distinct_members().into_iter())
                .map(|(key, value)| of_string(key) ^ value.hash_code())
                .fold(0, i32::wrapping_add),
        }
    }
}
