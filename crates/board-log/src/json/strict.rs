//! JSON by serde_json, in one pass, as a tree that knows where each value is written.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::brackets::words::after_quote;
use crate::json::node::{Kind, Node};

pub(crate) fn parse(text: &str) -> Option<Node<'_>> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let node = Unread(text).deserialize(&mut parser).ok()?;
    parser.end().ok()?;
    Some(node)
}

/// The text that serde_json has still to read. It does not say where a list is, so this keeps pace.
struct Unread<'a>(&'a str);

impl<'a> DeserializeSeed<'a> for &mut Unread<'a> {
    type Value = Node<'a>;

    #[inline(always)]
    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Node<'a>, D::Error> {
        let is_gap = |byte: &u8| matches!(byte, 0..=b' ' | b',' | b':');
        let start = &self.0[self.0.bytes().take_while(is_gap).count()..];
        let kind = if let [b'[' | b'{' | b'"', ..] = start.as_bytes() {
            self.0 = &start[1..];
            let kind = parser.deserialize_any(&mut *self)?;
            self.0 = &self.0.trim_ascii_start()[1..];
            kind
        } else {
            let word = <&RawValue>::deserialize(parser)?.get();
            self.0 = &start[word.len()..];
            Kind::Text(word.into())
        };
        Ok(Node { raw: &start[..start.len() - self.0.len()], kind })
    }
}

impl<'a> Visitor<'a> for &mut Unread<'a> {
    type Value = Kind<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list, an object or a string")
    }

    #[inline(always)]
    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Kind<'a>, E> {
        self.0 = &self.0[text.len()..];
        Ok(Kind::Text(text.into()))
    }

    /// A string that has escapes, and so is longer as it is written.
    fn visit_str<E: Error>(self, text: &str) -> Result<Kind<'a>, E> {
        let end = after_quote(self.0, b'"', 0).ok_or_else(|| E::custom("no closing quote"))?;
        self.0 = &self.0[end - 1..];
        Ok(Kind::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Kind<'a>, A::Error> {
        let mut items = Vec::with_capacity(8);
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Kind::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Kind<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some(Node { kind: Kind::Text(key), .. }) = object.next_key_seed(&mut *self)? {
            members.push((key, object.next_value_seed(&mut *self)?));
        }
        Ok(Kind::Object(members))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_has_its_own_text() {
        let root = parse(r#"{ "a\u0062" : [ 1.50 ,[ ], {"]":"é\n"} ] , "c":null }"#).unwrap();
        let [(ab, list), (c, null)] = root.members() else { panic!("{}", root.raw) };
        assert_eq!([ab, c, null.raw], ["ab", "c", "null"]);
        let items: Vec<_> = list.items().iter().map(|item| item.raw).collect();
        assert_eq!(items, ["1.50", "[ ]", r#"{"]":"é\n"}"#]);
    }

    #[test]
    fn what_is_not_json_is_declined() {
        for text in ["", "[", "[1,]", "[,1]", "[:1]", "{[1]:2}", "{1:2}", "[1] 2", "['a']", "[1}"] {
            assert!(parse(text).is_none(), "{text}");
        }
    }
}
