//! `java.util.UUID` and `java.net.InetAddress`.

use rowsplit_javalib::{
    Address, Class, Context, Exception, Result, Text, TextBuilder, Type, Uuid, Value,
};

use super::convert::{java_type, unexpected};
use super::{Argument, Group, Output, builtins};

pub(super) static GROUPS: &[&Group] = &[&UUID, &INET_ADDRESS];

builtins! {
    static UUID: Uuid in Identifiers;

    /// The UUID with these two halves.
    #[example = r#"new java.util.UUID(0, 7).toString().equals("00000000-0000-0000-0000-000000000007")"#]
    Constructor new(high: i64, low: i64) -> Uuid { Uuid(high, low) }

    /// Reads five groups of hexadecimal digits, joined by hyphens.
    #[example = r#"java.util.UUID.fromString("00000000-0000-0000-0000-00000000000A").equals(new java.util.UUID(0, 10))"#]
    #[cost = Cost::Medium]
    Function fromString(text: Text<'a>) -> Result<Uuid> { Uuid::parse(text) }

    /// The first 64 bits.
    #[example = "new java.util.UUID(1, 2).getMostSignificantBits() == 1"]
    Method getMostSignificantBits(uuid: Uuid) -> i64 { uuid.0 }

    /// The last 64 bits.
    #[example = "new java.util.UUID(1, 2).getLeastSignificantBits() == 2"]
    Method getLeastSignificantBits(uuid: Uuid) -> i64 { uuid.1 }

    /// How it was made: 4 for a random one.
    #[example = r#"java.util.UUID.fromString("0-0-4000-8000-0").version() == 4"#]
    Method version(uuid: Uuid) -> i32 { uuid.version() }

    /// The layout: 2 for the standard one.
    #[example = r#"java.util.UUID.fromString("0-0-4000-8000-0").variant() == 2"#]
    Method variant(uuid: Uuid) -> i32 { uuid.variant() }

    /// -1, 0 or 1, by the two halves as signed numbers. That is not the order of the text.
    #[example = "new java.util.UUID(-1, 0).compareTo(new java.util.UUID(1, 0)) < 0"]
    Method compareTo(uuid: Uuid, other: Uuid) -> i32 { uuid.cmp(&other) as i32 }
}

builtins! {
    static INET_ADDRESS: InetAddress in Identifiers;

    /// Reads an IPv4 or IPv6 address. Throws on a host name, since none is ever looked up.
    #[example = r#"java.net.InetAddress.getByName("::1") instanceof java.net.Inet6Address"#]
    #[cost = Cost::Medium]
    Function getByName(address: Option<Text<'a>>) -> Result<Address> {
        let text = address.filter(|it| !it.is_empty()).unwrap_or("127.0.0.1".into());
        Address::parse(text.as_bytes()).ok_or_else(|| {
            Exception::UnknownHost.with(format!("\"{}\" is not an IP address, and names are not looked up", text.excerpt()))
        })
    }

    /// The address with these 4 or 16 bytes.
    #[example = "java.net.InetAddress.getByAddress(new byte[] {127, 0, 0, 1}).isLoopbackAddress()"]
    Function getByAddress(bytes: Option<&'a [u8]>) -> Result<Address> {
        bytes.and_then(Address::from_bytes).ok_or_else(|| Exception::UnknownHost.with("an address has 4 or 16 bytes"))
    }

    /// The address as text. An IPv6 address has all eight groups.
    #[example = r#"java.net.InetAddress.getByName("::1").getHostAddress().equals("0:0:0:0:0:0:0:1")"#]
    #[cost = Cost::Medium]
    Method getHostAddress[cx](address: Address) -> Result<Text<'a>> {
        let mut out = TextBuilder::new(cx);
        address.write(&mut out);
        out.finish()
    }

    /// The 4 or 16 bytes.
    #[example = r#"java.net.InetAddress.getByName("10.0.0.7").getAddress()[3] == 7"#]
    Method getAddress[cx](address: Address) -> &'a [u8] { address.bytes(cx) }

    /// Whether it is in 127.0.0.0/8, or is ::1.
    #[example = r#"java.net.InetAddress.getByName("127.0.0.2").isLoopbackAddress()"#]
    Method isLoopbackAddress(address: Address) -> bool { address.0.is_loopback() }

    /// Whether it is in 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16 or fec0::/10.
    #[example = r#"java.net.InetAddress.getByName("192.168.1.9").isSiteLocalAddress()"#]
    Method isSiteLocalAddress(address: Address) -> bool { address.is_site_local() }

    /// Whether it is in 169.254.0.0/16 or fe80::/10.
    #[example = r#"java.net.InetAddress.getByName("fe80::1").isLinkLocalAddress()"#]
    Method isLinkLocalAddress(address: Address) -> bool { address.is_link_local() }

    /// Whether it is in 224.0.0.0/4 or ff00::/8.
    #[example = r#"java.net.InetAddress.getByName("224.0.0.1").isMulticastAddress()"#]
    Method isMulticastAddress(address: Address) -> bool { address.0.is_multicast() }

    /// Whether it is all zeros.
    #[example = r#"java.net.InetAddress.getByName("0.0.0.0").isAnyLocalAddress()"#]
    Method isAnyLocalAddress(address: Address) -> bool { address.0.is_unspecified() }
}

java_type! {
    Uuid = Type::Object(Class::Uuid), [Value::Uuid(high, low)] <=> [Uuid(high, low)];
}

impl<'a> Argument<'a> for Address {
    const TYPE: Type = Type::Object(Class::InetAddress);

    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        Self::held_by(value).ok_or_else(|| unexpected(value))
    }
}

impl<'a> Output<'a> for Address {
    const TYPE: Type = Type::Object(Class::InetAddress);

    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        Ok(Address::into_value(self, cx))
    }
}
