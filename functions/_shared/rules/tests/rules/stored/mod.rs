//! Matches as a deployment stored them. Add a file for each new format, and never edit one.

use madang_rules::{
    journal::{Document, Step},
    scene::Fight,
    word::room::Room,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Later releases may add to what was stored, but may lose none of it.
fn assert_kept(stored: &Value, now: &Value, path: &str) {
    match stored {
        Value::Object(members) => {
            members.iter().for_each(|(name, it)| assert_kept(it, &now[name], &format!("{path}.{name}")));
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| assert_kept(it, &now[at], &format!("{path}[{at}]")));
        }
        Value::Number(number) => assert_eq!(number.as_f64(), now.as_f64(), "{path}"),
        _ => assert_eq!(stored, now, "{path}"),
    }
}

fn assert_opens_whole<T: Serialize + DeserializeOwned>(stored: &Value, kind: &str) {
    let opened: T = serde_json::from_str(&stored.to_string()).unwrap();
    assert_kept(stored, &serde_json::to_value(opened).unwrap(), kind);
}

#[test]
fn every_kind_of_match_in_format_1_opens_whole() {
    let mut kinds = Vec::new();
    for line in include_str!("format-1.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let kind = row["kind"].as_str().unwrap();
        match kind {
            "room" | "word" => assert_opens_whole::<Document<Room>>(&row["document"], kind),
            _ => assert_opens_whole::<Document<Fight>>(&row["document"], kind),
        }
        assert_opens_whole::<Vec<Step>>(&row["steps"], kind);
        kinds.push(kind.to_owned());
    }
    assert_eq!(kinds, ["battle", "battle", "skirmish", "duel", "room", "word"]);
}
