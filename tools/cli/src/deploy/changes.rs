//! What a deploy changes in the content.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

const MAX_VALUE_CHARS: usize = 60;

pub fn print(old: &Value, new: &Value) {
    let hash = |catalog: &Value| catalog["hash"].as_str().unwrap_or_default().to_owned();
    let tables = new.as_object().into_iter().flatten().filter_map(|(name, it)| Some((name, it.as_array()?)));
    if old.is_null() {
        let counts: Vec<_> = tables.map(|(name, entries)| format!("{} {name}", entries.len())).collect();
        return println!("Content: the first catalog, {}, has {}", hash(new), counts.join(", "));
    }
    if hash(old) == hash(new) {
        return println!("Content: no change");
    }
    println!("Content: {} becomes {}", hash(old), hash(new));
    for (table, _) in tables {
        let (before, after) = (by_id(&old[table]), by_id(&new[table]));
        for id in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            match (before.get(id), after.get(id)) {
                (Some(was), Some(is)) => print_fields(&format!("{table} {id}"), "", was, is),
                (None, _) => println!("  + {table} {id}"),
                (_, None) => println!("  - {table} {id}"),
            }
        }
    }
}

fn by_id(table: &Value) -> BTreeMap<String, &Value> {
    let id = |entry: &Value| entry["id"].as_str().map_or_else(|| entry["id"].to_string(), str::to_owned);
    table.as_array().into_iter().flatten().map(|entry| (id(entry), entry)).collect()
}

fn print_fields(entry: &str, path: &str, was: &Value, is: &Value) {
    match (was, is) {
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                print_fields(entry, &format!("{path}.{key}"), &was[key], &is[key]);
            }
        }
        (Value::Array(before), Value::Array(after)) => {
            for index in 0..before.len().max(after.len()) {
                print_fields(entry, &format!("{path}[{index}]"), &was[index], &is[index]);
            }
        }
        // Postgres may write a number in another way.
        (Value::Number(before), Value::Number(after)) if before.as_f64() == after.as_f64() => {}
        _ if was == is => {}
        _ => println!("  ~ {entry}: {} {} -> {}", path.trim_start_matches('.'), brief(was), brief(is)),
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices()
        .nth(MAX_VALUE_CHARS)
        .map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
