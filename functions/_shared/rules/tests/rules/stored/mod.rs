//! Matches as a deployment stored them. Add a file for each new format, and never edit one.

use madang_rules::{document::Document, format::Match, journal::Step, mud::fight::Fight, word::room::Room};
use serde_json::{Value, json};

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

fn assert_opens_whole<M: Match>(document: &Value, steps: &[Value], kind: &str) {
    let Document { format, state, journal } = Document::<M>::open(&document.to_string()).unwrap();
    assert_kept(document, &json!({ "format": format, "state": state, "journal": journal }), kind);
    for step in steps {
        assert_kept(step, &json!(Step::<M>::read(&step.to_string()).unwrap()), kind);
    }
}

/// The first release wrote the MUD's fields into a word game's steps too, always with the same empty values.
fn without_mud_fields(mut step: Value) -> Value {
    for (part, field) in [("surroundings", "world"), ("opening", "challenges")] {
        step.get_mut(part).and_then(Value::as_object_mut).map(|part| part.remove(field));
    }
    step
}

#[test]
fn every_kind_of_match_in_format_1_opens_whole() {
    let mut kinds = Vec::new();
    for line in include_str!("format-1.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let kind = row["kind"].as_str().unwrap();
        let steps = row["steps"].as_array().unwrap();
        if matches!(kind, "room" | "word") {
            let steps: Vec<_> = steps.iter().cloned().map(without_mud_fields).collect();
            assert_opens_whole::<Room>(&row["document"], &steps, kind);
        } else {
            assert_opens_whole::<Fight>(&row["document"], steps, kind);
        }
        kinds.push(kind.to_owned());
    }
    assert_eq!(kinds, ["battle", "battle", "skirmish", "duel", "room", "word"]);
}
