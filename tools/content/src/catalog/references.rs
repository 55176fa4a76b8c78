//! Ids that one entry gives of another.
//!
//! These are read from the files as written, so that an entry with other mistakes is still checked
//! and a list is counted as its author sees it.

use madang_rules::mud::catalog::STARTING_MAP;
use serde_json::Value;

use super::{
    ATMOSPHERES, File, Findings, HEALERS, ITEMS, MAPS, MONSTERS, RELIGIONS, SPELLS,
    Severity::{self, Error, Warning},
    read::Written,
};

/// A field of one file, and the file whose id it holds. `[]` is every element of a list.
const REFERENCES: [(File, &str, File, Severity); 8] = [
    (MAPS, "connectedMaps[]", MAPS, Error),
    (MONSTERS, "mapId", MAPS, Error),
    (MONSTERS, "drops[].itemId", ITEMS, Error),
    (SPELLS, "requirements.religion", RELIGIONS, Error),
    (ATMOSPHERES, "id", MAPS, Error),
    (HEALERS, "mapId", MAPS, Error),
    (RELIGIONS, "altarMapId", MAPS, Error),
    // It can never be offered, but nothing breaks.
    (RELIGIONS, "offerings[].itemId", ITEMS, Warning),
];

pub fn check(written: &Written, findings: &mut Findings) {
    // A file that could not be read has its own error, and nothing can be said of references into it.
    let lacks = |file: File, id: &str| {
        written.get(file.path).is_some_and(|entries| entries.iter().all(|(known, _)| known != id))
    };
    if lacks(MAPS, STARTING_MAP) {
        findings.error(MAPS, STARTING_MAP, "", "is missing, and new characters start there");
    }
    for (file, pattern, target, severity) in REFERENCES {
        for (id, entry) in written.get(file.path).into_iter().flatten() {
            for (field, named) in texts_at(entry, pattern).into_iter().filter(|(_, it)| lacks(target, it)) {
                findings.add(severity, file, id, &field, format!("`{named}` is not in {}", target.path));
            }
        }
    }
}

/// Each string that `pattern` reaches, with its field's full name.
fn texts_at<'a>(entry: &'a Value, pattern: &str) -> Vec<(String, &'a str)> {
    let follow = |from: &'a Value, path: &str| {
        path.split('.').filter(|key| !key.is_empty()).fold(from, |value, key| &value[key])
    };
    let Some((list, rest)) = pattern.split_once("[]") else {
        return Vec::from_iter(follow(entry, pattern).as_str().map(|text| (pattern.to_owned(), text)));
    };
    let elements = follow(entry, list).as_array().into_iter().flatten().enumerate();
    elements
        .filter_map(|(index, it)| Some((format!("{list}[{index}]{rest}"), follow(it, rest).as_str()?)))
        .collect()
}
