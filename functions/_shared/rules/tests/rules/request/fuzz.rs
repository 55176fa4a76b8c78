//! Seeded random bodies, through every parser and on to the decision.

use std::{collections::BTreeSet, sync::LazyLock};

use madang_rules::decide::Answer;
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};

use super::{
    AnyCommand, parse, parsers,
    samples::{samples, servers},
};
use crate::support::{Server, player_id, seeded};

static SERVERS: LazyLock<Vec<Server<'static>>> = LazyLock::new(servers);
static SAMPLES: LazyLock<Vec<(&str, Value)>> = LazyLock::new(samples);

/// Whether any server let either player do it.
fn decide_everywhere(command: &dyn AnyCommand) -> bool {
    let mut succeeded = false;
    for (server, caller) in SERVERS.iter().flat_map(|server| [1, 2].map(|number| (server, player_id(number))))
    {
        let (answer, commit) = command.decide_on(server, caller);
        match answer {
            Answer::Accepted(reply) => {
                assert!(reply.starts_with(r#"{"success":true"#), "{reply}");
                succeeded = true;
            }
            Answer::Refused { reply, .. } => {
                let message = serde_json::from_str::<Value>(&reply).unwrap()["message"].take();
                assert!(commit.is_none() && !message.as_str().unwrap().is_empty(), "{}", command.canonical());
            }
            Answer::Settled => panic!("nothing was due"),
        }
    }
    succeeded
}

fn feed_to_all(body: &[u8]) {
    for (_, parser) in parsers() {
        match parser(body) {
            Ok(command) => _ = decide_everywhere(&*command),
            Err(error) => assert!(!error.field.is_empty() && !error.problem.is_empty(), "{error:?}"),
        }
    }
}

/// Every value inside `value`, as a JSON pointer.
fn places(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(name, child)| (name.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    let within = |(name, child): (String, &Value)| {
        places(child).into_iter().chain([String::new()]).map(move |rest| format!("/{name}{rest}"))
    };
    children.into_iter().flat_map(within).collect()
}

/// As JSON text, which can hold what a [`Value`] cannot.
fn oddities() -> Vec<String> {
    let numbers = "0 -0.0 -1 1 0.5 8 999 2000 1e-320 2147483647 2147483648 9007199254740993 \
        -9223372036854775808 18446744073709551616 1e308 1e999";
    let others =
        r#"null true [] {} [[]] {"":{}} "" "\u0000" "\ud800" "\u200b" "\u3164" "\u1100\u1161" "\n" "🦊" "5""#;
    let long =
        ["가".repeat(50), "\u{301}".repeat(500), "x".repeat(15_000)].map(|text| json!(text).to_string());
    numbers.split_whitespace().chain(others.split(' ')).map(str::to_owned).chain(long).collect()
}

/// A valid body with one value replaced is accepted, or else blamed on that value.
fn check_with(function: &str, valid: &Value, place: &str, replacement: &str) {
    let mut body = valid.clone();
    *body.pointer_mut(place).unwrap() = "<hole>".into();
    let body = body.to_string().replace(r#""<hole>""#, replacement);
    match parse(function, body.as_bytes()) {
        Ok(command) => _ = decide_everywhere(&*command),
        // Another action wants other fields, and a body with neither of two fields is said to lack the first.
        Err(_) if place == "/action" => {}
        Err(_)
            if replacement == "null"
                && [("cast-spell", "/skillId"), ("character", "/injuryId")].contains(&(function, place)) => {}
        Err(error) => {
            let blamed = format!("/{}", error.field.replace(['.', '['], "/").replace(']', ""));
            assert!(blamed.starts_with(place), "{error:?} for {place} of {body:.300}");
        }
    }
}

/// Names and values that the parsers know turn up often, so that some bodies get past them.
fn json() -> impl Strategy<Value = Value> {
    let inner = SAMPLES.iter().flat_map(|(_, body)| places(body).into_iter().map(move |place| (body, place)));
    let (names, values): (Vec<_>, Vec<_>) = inner
        .map(|(body, place)| {
            (place.rsplit('/').next().unwrap().to_owned(), body.pointer(&place).unwrap().clone())
        })
        .unzip();
    let leaf = prop_oneof![
        4 => select(values),
        1 => Just(Value::Null),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => vec(any::<char>(), 0..12).prop_map(|text| String::from_iter(text).into()),
    ];
    let name = prop_oneof![9 => select(names), 1 => any::<char>().prop_map(String::from)].boxed();
    leaf.prop_recursive(3, 24, 6, move |inner| {
        prop_oneof![
            1 => vec(inner.clone(), 0..4).prop_map(Value::from),
            4 => btree_map(name.clone(), inner, 0..6).prop_map(|members| json!(members)),
        ]
    })
}

#[test]
fn the_servers_let_every_function_succeed() {
    let succeeds = |(function, body): &&(&str, Value)| {
        decide_everywhere(&*parse(function, body.to_string().as_bytes()).unwrap())
    };
    let reached: BTreeSet<_> = SAMPLES.iter().filter(succeeds).map(|(function, _)| *function).collect();
    assert_eq!(reached, parsers().into_iter().map(|(function, _)| function).collect());
}

#[test]
fn every_odd_value_in_every_field_is_decided_or_blamed() {
    let oddities = oddities();
    for (function, body) in &*SAMPLES {
        for place in places(body) {
            oddities.iter().for_each(|odd| check_with(function, body, &place, odd));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn arbitrary_bytes_panic_no_parser(bytes in vec(any::<u8>(), 0..64)) {
        feed_to_all(&bytes);
    }

    #[test]
    fn a_valid_body_with_bytes_changed_or_cut_off_panics_nothing(
        sample: Index,
        changes in vec(any::<(Index, u8)>(), 0..3),
        cut in proptest::option::weighted(0.2, any::<Index>()),
    ) {
        let mut bytes = sample.get(&SAMPLES).1.to_string().into_bytes();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        bytes.truncate(cut.map_or(bytes.len(), |at| at.index(bytes.len())));
        feed_to_all(&bytes);
    }

    #[test]
    fn arbitrary_json_panics_nothing_as_a_body_or_as_a_field(value in json(), sample: Index, place: Index) {
        feed_to_all(value.to_string().as_bytes());
        let (function, body) = sample.get(&SAMPLES);
        check_with(function, body, place.get::<String>(&places(body)), &value.to_string());
    }
}
