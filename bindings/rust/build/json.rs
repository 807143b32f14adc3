//! Enough JSON to read the op table.

use std::ops::Index;

pub enum Json {
    Null,
    Bool(bool),
    /// Nothing here needs a number's value: the table spells each default out too.
    Number,
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn is_true(&self) -> bool {
        matches!(self, Json::Bool(true))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Json::Null)
    }

    /// Empty for anything but text.
    pub fn text(&self) -> &str {
        match self {
            Json::Text(text) => text,
            _ => "",
        }
    }

    /// Empty for anything but an array.
    pub fn items(&self) -> &[Json] {
        match self {
            Json::Array(items) => items,
            _ => &[],
        }
    }
}

/// A member that is missing reads as null.
impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        let Json::Object(members) = self else {
            return &Json::Null;
        };
        let member = members.iter().find(|(name, _)| name == key);
        member.map_or(&Json::Null, |(_, value)| value)
    }
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Parser<'_> {
    fn next(&mut self) -> Option<u8> {
        self.at += 1;
        self.bytes.get(self.at - 1).copied()
    }

    /// Skips white space, and then `token` if that comes next.
    fn takes(&mut self, token: &[u8]) -> bool {
        while self.at < self.bytes.len() && self.bytes[self.at] <= b' ' {
            self.at += 1;
        }
        let is_there = self.bytes[self.at..].starts_with(token);
        self.at += if is_there { token.len() } else { 0 };
        is_there
    }

    /// The table's writer uses `\u` only for control characters.
    fn escape(&mut self) -> Option<u8> {
        match self.next()? {
            b'b' => Some(8),
            b'f' => Some(12),
            b'n' => Some(b'\n'),
            b'r' => Some(b'\r'),
            b't' => Some(b'\t'),
            b'u' => {
                let digits = self.bytes.get(self.at..self.at + 4)?;
                self.at += 4;
                u8::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()
            }
            other => Some(other),
        }
    }

    fn text(&mut self) -> Option<String> {
        self.takes(b"\"").then_some(())?;
        let mut bytes = Vec::new();
        loop {
            match self.next()? {
                b'"' => return String::from_utf8(bytes).ok(),
                b'\\' => bytes.push(self.escape()?),
                byte => bytes.push(byte),
            }
        }
    }

    fn sequence<T>(&mut self, end: &[u8], item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(end) {
            (items.is_empty() || self.takes(b",")).then_some(())?;
            items.push(item(self)?);
        }
        Some(items)
    }

    fn member(&mut self) -> Option<(String, Json)> {
        let name = self.text()?;
        self.takes(b":").then_some(())?;
        Some((name, self.value()?))
    }

    fn number(&mut self) -> Option<Json> {
        let rest = self.bytes[self.at..].iter();
        let length = rest.take_while(|b| b"+-.0123456789eE".contains(b)).count();
        self.at += length;
        (length > 0).then_some(Json::Number)
    }

    fn value(&mut self) -> Option<Json> {
        if self.takes(b"{") {
            self.sequence(b"}", Self::member).map(Json::Object)
        } else if self.bytes.get(self.at) == Some(&b'"') {
            self.text().map(Json::Text)
        } else if self.takes(b"[") {
            self.sequence(b"]", Self::value).map(Json::Array)
        } else if self.takes(b"false") {
            Some(Json::Bool(false))
        } else if self.takes(b"true") {
            Some(Json::Bool(true))
        } else if self.takes(b"null") {
            Some(Json::Null)
        } else {
            self.number()
        }
    }
}

pub fn parse(text: &str) -> Result<Json, String> {
    let bytes = text.trim_end().as_bytes();
    let mut parser = Parser { bytes, at: 0 };
    let value = parser.value().filter(|_| parser.at == bytes.len());
    value.ok_or(format!("it is not JSON at byte {}", parser.at))
}
