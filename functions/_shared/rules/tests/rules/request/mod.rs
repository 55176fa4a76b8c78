//! From bytes to commands: no body panics, and a bad one is told which field is wrong.

mod fuzz;
mod samples;

use madang_rules::{
    action::{Action, Actions, Command, Visitor},
    bad_request::BadRequest,
    decide::Answer,
    dice::Seed,
    id::PlayerId,
    mud::Mud,
    request,
    social::SocialCommand,
    sync::Sync,
    word::WordChain,
};
use serde_json::json;

use self::samples::samples;
use crate::support::{Commit, Served, Server, player_id};

/// A command of any game.
trait AnyCommand {
    fn label(&self) -> String;
    fn canonical(&self) -> String;
    fn decide_on(&self, server: &Server<'_>, caller: PlayerId) -> (Answer, Option<Commit>);
}

impl<A: Action<Game: Served>> AnyCommand for A {
    fn label(&self) -> String {
        Command::label(self)
    }
    fn canonical(&self) -> String {
        self.recorded().body.to_string()
    }
    fn decide_on(&self, server: &Server<'_>, caller: PlayerId) -> (Answer, Option<Commit>) {
        server.decide(Some(caller), Some(self), Seed([1; 32]))
    }
}

type Parser = fn(&[u8]) -> Result<Box<dyn AnyCommand>, BadRequest>;

/// By function name.
fn parsers() -> Vec<(&'static str, Parser)> {
    struct Collector(Vec<(&'static str, Parser)>);
    impl<G: Served> Visitor<G> for Collector {
        fn visit<A: Action<Game = G>>(&mut self) {
            self.0.push((A::FUNCTION, |body| {
                let action = request::parse::<A>(body)?;
                // A replay reads this form, and Postgres stores it.
                let stored = action.canonical();
                assert_eq!(serde_json::from_str::<A>(&stored).unwrap().canonical(), stored);
                assert!(!stored.replace(r"\\", "").contains(r"\u0000"));
                Ok(Box::new(action))
            }));
        }
    }
    let mut collector = Collector(Vec::new());
    Mud::visit_all(&mut collector);
    WordChain::visit_all(&mut collector);
    collector.visit::<Sync>();
    collector.visit::<SocialCommand>();
    collector.0
}

fn parse(function: &str, body: &[u8]) -> Result<Box<dyn AnyCommand>, BadRequest> {
    parsers().into_iter().find(|(name, _)| *name == function).unwrap().1(body)
}

#[test]
fn the_samples_are_valid_and_cover_every_action_of_every_function() {
    for (function, parser) in parsers() {
        let own = samples().into_iter().filter(|(name, _)| *name == function);
        let labels: Vec<_> =
            own.map(|(_, body)| parser(body.to_string().as_bytes()).unwrap().label()).collect();
        assert!(!labels.is_empty(), "no sample for {function}");
        // The complaint about an unknown action lists the known ones.
        let complaint = parser(br#"{"action": "?"}"#).err().filter(|error| error.field == "action");
        for action in complaint.iter().flat_map(|error| error.problem.split('`').skip(3).step_by(2)) {
            assert!(labels.contains(&format!("{function} {action}")), "no sample for {function} {action}");
        }
    }
}

#[test]
fn a_bad_request_names_its_field() {
    let room = format!(r#""room_id": "{}""#, player_id(1));
    let settings = |members: &str| format!(r#"{{"action": "create", "settings": {{{members}}}}}"#);
    for (function, body, field) in [
        ("travel", "", "mapId"),
        ("travel", "[]", "body"),
        ("travel", "[1e999]", "body"),
        ("travel", "null", "body"),
        ("travel", r#"{"mapId": "yard""#, "body"),
        ("travel", r#"{"mapId": "yard"} 1"#, "body"),
        ("travel", r#"{"": tru}"#, "body"),
        ("travel", r#"{"mapId": 5}"#, "mapId"),
        ("travel", r#"{"mapId": "a\u0000"}"#, "mapId"),
        ("travel", r#"{"mapId": "\ud800"}"#, "mapId"),
        ("consume-stamina", r#"{"amount": 0}"#, "amount"),
        ("consume-stamina", r#"{"amount": 1.5}"#, "amount"),
        ("consume-stamina", r#"{"amount": 2147483648}"#, "amount"),
        ("consume-stamina", r#"{"amount": "1"}"#, "amount"),
        ("attack", r#"{"attackType": "fist", "skillId": "jab"}"#, "skillId"),
        ("cast-spell", "{}", "spellId"),
        ("cast-spell", r#"{"skillId": 403, "target": {"x": 1}}"#, "target.y"),
        ("cast-spell", r#"{"skillId": 403, "target": [1, 2]}"#, "target"),
        ("skirmish", "{}", "action"),
        ("skirmish", r#"{"action": ["leave"]}"#, "action"),
        ("skirmish", r#"{"action": "dance"}"#, "action"),
        ("skirmish", r#"{"action": "start"}"#, "monsterId"),
        ("skirmish", r#"{"action": "start", "monsterId": "imp", "count": 9}"#, "count"),
        ("submit-word", r#"{"room_id": "lobby", "word": "사과"}"#, "room_id"),
        ("submit-word", &format!("{{{room}}}"), "word"),
        ("submit-word", &format!(r#"{{{room}, "word": "사과", "turn_no": -1}}"#), "turn_no"),
        ("word-room", &format!(r#"{{{room}, "action": "item", "item": "bomb"}}"#), "item"),
        ("word-room", r#"{"action": "create", "preset": {"classic": null}}"#, "preset"),
        ("word-room", &settings(r#""time_limit": 14"#), "settings.time_limit"),
        ("word-room", &settings(r#""time_limit": 61"#), "settings.time_limit"),
        ("word-room", &settings(r#""game_seconds": 1801"#), "settings.game_seconds"),
        ("word-room", &settings(r#""rounds": 0"#), "settings.rounds"),
        ("word-room", &settings(r#""capacity": 1"#), "settings.capacity"),
        ("word-room", &settings(r#""banned_finals": ["ㄴ", "ㅇ"]"#), "settings.banned_finals[1]"),
        ("sync", r#"{"stream": "map:yard"}"#, "stream"),
    ] {
        let error = parse(function, body.as_bytes()).err().unwrap_or_else(|| panic!("accepted {body}"));
        assert_eq!(error.field, field, "{body}: {}", error.problem);
    }
}

#[test]
fn unknown_fields_and_spelling_do_not_change_a_command() {
    for (function, mut body) in samples() {
        let plain = parse(function, body.to_string().as_bytes()).unwrap().canonical();
        body["callerId"] = json!({ "forged": [player_id(2), null, "\0"] });
        assert_eq!(parse(function, format!("\n{body:#} ").as_bytes()).unwrap().canonical(), plain);
    }
    let amount =
        |text: &str| parse("consume-stamina", format!(r#"{{"amount": {text}}}"#).as_bytes()).unwrap();
    assert_eq!(amount("1e1").canonical(), amount("10").canonical());
}

#[test]
fn the_deepest_and_the_longest_bodies_get_a_short_answer() {
    let half = request::MAX_BODY_BYTES / 2;
    let deep = [format!(r#"{{"a":{}"#, "[".repeat(half)), r#"{"a":"#.repeat(half / 5)];
    for body in deep.into_iter().chain([format!(r#"{{"action": "{}"}}"#, "가".repeat(half / 3))]) {
        let error = parse("battle", body.as_bytes()).err().unwrap();
        assert!(
            error.field.starts_with('a') && error.field.len() <= 300 && error.problem.chars().count() <= 300
        );
    }
}
