//! `java.net.InetAddress`, from literals only: no name is ever looked up.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::{Class, Context, TextBuilder, Value};

/// An IPv6 address that wraps an IPv4 one is that IPv4 address, as in Java.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub IpAddr);

impl Address {
    pub fn parse(text: &[u8]) -> Option<Self> {
        let text = str::from_utf8(text).ok()?;
        let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
        match bare.parse::<Ipv6Addr>() {
            Ok(address) => Some(Self(address.to_canonical())),
            Err(_) => dotted(text).map(|it| Self(it.into())),
        }
    }

    /// From 4 or 16 bytes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let short = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
        let address = short.or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()?;
        Some(Self(address.to_canonical()))
    }

    pub fn held_by(value: Value<'_>) -> Option<Self> {
        match value {
            Value::Instance(Class::Inet4Address | Class::Inet6Address, state) => {
                match state.get(0)? {
                    Value::Bytes(bytes) => Self::from_bytes(bytes),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    pub fn into_value(self, cx: &Context) -> Value<'_> {
        let class = if self.0.is_ipv4() { Class::Inet4Address } else { Class::Inet6Address };
        Value::Instance(class, cx.items(&[Value::Bytes(self.bytes(cx))]))
    }

    pub fn bytes(self, cx: &Context) -> &[u8] {
        match self.0 {
            IpAddr::V4(address) => cx.bytes(&address.octets()),
            IpAddr::V6(address) => cx.bytes(&address.octets()),
        }
    }

    /// `getHostAddress`, which spells out every group of an IPv6 address.
    pub fn write(self, out: &mut TextBuilder<'_>) {
        match self.0 {
            IpAddr::V4(address) => write!(out, "{address}"),
            IpAddr::V6(address) => {
                for (index, group) in address.segments().into_iter().enumerate() {
                    write!(out, "{}{group:x}", if index == 0 { "" } else { ":" });
                }
            }
        }
    }

    pub fn is_link_local(self) -> bool {
        match self.0 {
            IpAddr::V4(address) => address.is_link_local(),
            IpAddr::V6(address) => address.is_unicast_link_local(),
        }
    }

    pub fn is_site_local(self) -> bool {
        match self.0 {
            IpAddr::V4(address) => address.is_private(),
            IpAddr::V6(address) => address.segments()[0] & 0xFFC0 == 0xFEC0,
        }
    }

    pub fn hash_code(self) -> i32 {
        let signed_word = |bytes: &[u8]| {
            bytes
                .iter()
                .fold(0, |word: i32, byte| (word << 8).wrapping_add(byte.cast_signed().into()))
        };
        match self.0 {
            IpAddr::V4(address) => address.to_bits().cast_signed(),
            IpAddr::V6(address) => {
                address.octets().chunks(4).map(signed_word).fold(0, i32::wrapping_add)
            }
        }
    }
}

/// One to four decimal numbers, of which the last fills the remaining bytes. Zeros may lead.
fn dotted(text: &str) -> Option<Ipv4Addr> {
    let count = text.split('.').count() as u32;
    if text.len() > 15 || count > 4 || text.contains('+') {
        return None;
    }
    let bits = text.split('.').zip(1..).try_fold(0, |bits: u64, (part, position)| {
        let width = if position == count { 40 - 8 * count } else { 8 };
        part.parse::<u64>().ok().filter(|it| it >> width == 0).map(|it| bits << width | it)
    });
    bits.map(|it| Ipv4Addr::from_bits(it as u32))
}
