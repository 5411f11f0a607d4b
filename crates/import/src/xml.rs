//! A file as a tree of elements. No entity is defined, and nothing outside the file is read.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{Error, MAX_FILE_BYTES, Result};

/// Bounds every recursion over the tree. A Filter Rows condition takes two for each bracket.
const MAX_DEPTH: usize = 400;

#[derive(Clone, Debug, Default)]
pub struct Element {
    /// Without its namespace.
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::Xml(format!(
                "it is larger than the limit of {MAX_FILE_BYTES} bytes"
            )));
        }
        let text = decode(bytes)?;
        if !text.trim_start().starts_with('<') {
            return Err(Error::Xml("it is not XML, as a .hpl, .ktr or .item file is".to_owned()));
        }
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        root(&mut reader).map_err(|cause| {
            let read = text.floor_char_boundary(reader.buffer_position() as usize);
            let line = 1 + text[..read].trim_end().matches('\n').count();
            Error::Xml(format!("its XML is damaged at line {line}: {cause}"))
        })
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |it| it.name == name)
    }

    /// The elements at a path such as `order/hop`.
    pub fn find<'a>(&'a self, path: &'a str) -> Vec<&'a Element> {
        path.split('/')
            .fold(vec![self], |found, name| found.iter().flat_map(|it| it.all(name)).collect())
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|it| it.name == name)
    }

    /// A child's text. One that is absent is empty.
    pub fn text_of(&self, name: &str) -> &str {
        self.child(name).map_or("", |it| &it.text)
    }

    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    fn opened(tag: &BytesStart) -> quick_xml::Result<Self> {
        let mut element = Self { name: tag.local_name().as_ref().to_owned(), ..Self::default() };
        // The check for repeated names takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            // XML would turn line breaks into spaces, and so let a `//` comment swallow the code.
            let value = quick_xml::escape::unescape(&attribute.value)?;
            element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(element)
    }
}

fn root(reader: &mut Reader<&[u8]>) -> std::result::Result<Element, Box<dyn std::error::Error>> {
    let mut open = vec![Element::default()];
    loop {
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() > MAX_DEPTH => {
                return Err(format!("elements nest deeper than the limit of {MAX_DEPTH}").into());
            }
            Event::Start(tag) => {
                open.push(Element::opened(&tag)?);
                continue;
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(closed), Some(parent)) => {
                    parent.children.push(closed);
                    continue;
                }
                _ => return Err("this tag closes nothing".into()),
            },
            Event::Eof => break,
            Event::Text(text) => text.xml_content(XmlVersion::Implicit1_0),
            Event::CData(text) => text.xml_content(XmlVersion::Implicit1_0),
            Event::GeneralRef(name) => match name.resolve_char_ref()? {
                Some(character) => character.to_string().into(),
                None => {
                    resolve_xml_entity(&name).ok_or(format!("&{}; is not defined", &*name))?.into()
                }
            },
            _ => continue,
        };
        open.last_mut().into_iter().for_each(|element| element.text += &text);
    }
    match open.pop().unwrap_or_default() {
        unclosed if !open.is_empty() => Err(format!("it ends inside <{}>", unclosed.name).into()),
        document => match <[Element; 1]>::try_from(document.children) {
            Ok([root]) => Ok(root),
            Err(_) => Err("it needs exactly one root element".into()),
        },
    }
}

/// By the byte order mark, else by the declaration, else as UTF-8.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => {
            let label = declaration.encoding().and_then(|it| it.ok());
            label.and_then(|it| Encoding::for_label(it.as_bytes())).map(Encoding::output_encoding)
        }
        _ => None,
    };
    match declared.unwrap_or(UTF_8).decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => {
            Err(Error::Xml(format!("it is not XML text in {}", encoding.name())))
        }
    }
}
