//! One catalog file, parsed on first use: a Worker's first request has 10 ms of CPU.

use std::{borrow::Cow, ops::Range, sync::OnceLock};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;

/// An entry's id, and its bytes in the shelf's JSON.
pub type Place<'a> = (&'a str, Range<usize>);

#[derive(Debug, Clone)]
pub struct Shelf<T> {
    json: Cow<'static, str>,
    entries: OnceLock<Vec<T>>,
    places: &'static [Place<'static>],
    singles: OnceLock<Vec<OnceLock<Option<Box<T>>>>>,
}

impl<T: DeserializeOwned> Shelf<T> {
    /// `json` is an array that the catalog check has accepted.
    pub const fn new(json: Cow<'static, str>) -> Self {
        Self::indexed(json, &[])
    }

    /// With its [`places`] worked out at build time, finding one entry parses no other.
    pub const fn indexed(json: Cow<'static, str>, places: &'static [Place<'static>]) -> Self {
        Self { json, entries: OnceLock::new(), places, singles: OnceLock::new() }
    }

    pub fn all(&self) -> &[T] {
        self.entries.get_or_init(|| serde_json::from_str(&self.json).unwrap_or_default())
    }

    pub(super) fn find(&self, id: &str, id_of: fn(&T) -> &str) -> Option<&T> {
        if self.places.is_empty() {
            return self.all().iter().find(|entry| id_of(entry) == id);
        }
        let singles = self.singles.get_or_init(|| self.places.iter().map(|_| OnceLock::new()).collect());
        let ((_, bytes), single) = self.places.iter().zip(singles).find(|((known, _), _)| *known == id)?;
        single.get_or_init(|| serde_json::from_str(self.json.get(bytes.clone())?).ok()).as_deref()
    }

    pub fn json(&self) -> &str {
        &self.json
    }
}

/// Empty unless every id is plain text.
pub fn places(json: &str) -> Vec<Place<'_>> {
    #[derive(Deserialize)]
    struct Named<'a> {
        id: &'a str,
    }
    let entries: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
    let located = entries.into_iter().map(RawValue::get).map(|entry| {
        let start = entry.as_ptr().addr() - json.as_ptr().addr();
        Some((serde_json::from_str::<Named<'_>>(entry).ok()?.id, start..start + entry.len()))
    });
    located.collect::<Option<_>>().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Fruit {
        id: String,
        price: u8,
    }

    #[test]
    fn an_indexed_shelf_parses_only_the_entry_asked_for() {
        let json = r#"[{"id":"감","price":"unreadable"}, {"price":3,"id":"배"}]"#;
        let shelf: Shelf<Fruit> = Shelf::indexed(json.into(), places(json).leak());
        assert_eq!(shelf.find("배", |it| &it.id), Some(&Fruit { id: "배".into(), price: 3 }));
        assert_eq!(shelf.find("귤", |it| &it.id), None);
    }

    #[test]
    fn an_id_with_an_escape_is_found_without_the_index() {
        let json = r#"[{"id":"a","price":1},{"id":"b\"","price":2}]"#;
        let shelf: Shelf<Fruit> = Shelf::indexed(json.into(), places(json).leak());
        assert_eq!(shelf.find("b\"", |it| &it.id).map(|it| it.price), Some(2));
    }
}
