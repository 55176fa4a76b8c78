//! The shared cases, against the functions that the game itself calls.

use std::{collections::BTreeMap, fs};

use madang_rules::{
    refusal::Failure,
    word::{
        dictionary::{Edits, Lexicon, Pool, Tier},
        hangul::{self, End, Syllable, Word},
        judge::{self, Judge},
        prompt::Prompt,
        refusal::Refusal,
        score::Score,
        settings::{Final, WordLength},
    },
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::test_room::dictionary_of;
use crate::support::vectors_dir;

/// A section that is not named here fails the test.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vectors {
    #[serde(rename = "about")]
    _about: String,
    dictionary: BTreeMap<String, String>,
    prohibited: Vec<String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    id: String,
    kind: String,
    input: Input,
    expect: Value,
}

/// Reading a member removes it, so what is left was not tested.
#[derive(Deserialize)]
struct Input(Map<String, Value>);

impl Input {
    fn take<T: DeserializeOwned>(&mut self, name: &str) -> T {
        serde_json::from_value(self.0.remove(name).unwrap_or_else(|| panic!("no `{name}`"))).unwrap()
    }
}

fn normalise(input: &mut Input) -> Value {
    let text = hangul::normalise(&input.take::<String>("text"));
    json!({ "format_ok": Word::new(&text).is_some(), "text": text })
}

fn score(input: &mut Input) -> Value {
    let tier = if input.take("rare") { Tier::Rare } else { Tier::Common };
    let score = Score::of(&input.take("word"), tier, input.take("elapsed_ms"));
    let mut parts = json!(score);
    parts["score"] = score.total(input.take("doubled")).into();
    parts
}

fn prompt(required: Option<Syllable>) -> Prompt {
    required.map_or(Prompt::Any(End::Front), |syllable| Prompt::Syllable(End::Front, syllable))
}

fn chain(input: &mut Input) -> Value {
    let (required, dueum): (Option<Syllable>, bool) = (input.take("required"), input.take("dueum"));
    let fits = judge::fits(prompt(required), dueum, &input.take("word"));
    json!({ "fits": fits, "alt_character": prompt(required).alternatives(dueum).first() })
}

fn ending(input: &mut Input) -> Value {
    json!({ "banned": judge::ends_in(&input.take::<Vec<Final>>("banned_finals"), &input.take("word")) })
}

fn validate(input: &mut Input, lexicon: Lexicon<'_>) -> Value {
    let (used, banned_finals): (Vec<Word>, Vec<Final>) = (input.take("used"), input.take("banned_finals"));
    let judge = Judge {
        lexicon,
        prompt: prompt(input.take("required")),
        word_length: WordLength::Any,
        offered: Pool::Volunteered,
        used: &used,
        min_length: input.take("min_word_length"),
        banned_finals: &banned_finals,
        dueum: input.take("dueum"),
        dead_ends: input.take("dead_ends"),
    };
    match judge.check(&input.take::<String>("text")) {
        Ok((word, _)) => json!({ "valid": true, "word": word }),
        Err(refusal) => {
            let Failure { code, message, .. } = Failure::of(&refusal);
            let suggestion = match refusal {
                Refusal::NotInDictionary { suggestion, .. } => suggestion,
                _ => None,
            };
            json!({ "valid": false, "code": code, "message": message, "suggestion": suggestion })
        }
    }
}

#[test]
fn every_case_passes() {
    let text = fs::read_to_string(vectors_dir().join("word-chain.json")).unwrap();
    let Vectors { dictionary, prohibited, cases, .. } = serde_json::from_str(&text).unwrap();
    let listed = dictionary.iter().map(|(word, tier)| format!("{word}:{tier} "));
    let list: String = listed.chain(prohibited.iter().map(|word| format!("{word}:prohibited "))).collect();
    let edits = Edits::new();
    let lexicon = Lexicon { dictionary: &dictionary_of(&list), edits: &edits };

    assert!(!cases.is_empty());
    for Case { id, kind, mut input, expect } in cases {
        let actual = match kind.as_str() {
            "normalise" => normalise(&mut input),
            "score" => score(&mut input),
            "chain" => chain(&mut input),
            "ending" => ending(&mut input),
            "validate" => validate(&mut input, lexicon),
            _ => panic!("{id}: no test reads the kind `{kind}`"),
        };
        assert_eq!(actual, expect, "{id}");
        assert!(input.0.is_empty(), "{id}: no test reads {:?}", input.0);
    }
}
