//! What holds for any word list, settings and seed.

use std::collections::BTreeMap;

use madang_rules::word::hangul::Syllable;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use super::{
    referee::{Referee, SYLLABLES},
    test_room::{TestRoom, host, types},
};
use crate::support::{player_id, seeded};

type List = BTreeMap<String, &'static str>;

fn word() -> impl Strategy<Value = String> {
    vec(select(SYLLABLES.map(|(syllable, ..)| syllable).to_vec()), 2..=3).prop_map(String::from_iter)
}

fn list(most: usize) -> impl Strategy<Value = List> {
    let listing = select(vec!["common", "common", "common", "normal", "rare", "prohibited", "absent"]);
    proptest::collection::btree_map(word(), listing, 0..most)
}

fn written(list: &List) -> String {
    list.iter().map(|(word, listing)| format!("{word}:{listing} ")).collect()
}

fn settings() -> impl Strategy<Value = Value> {
    let (mode, dead_ends) =
        (select(vec!["survival", "score", "rounds"]), select(vec!["allow", "not_first", "ban"]));
    let finals = proptest::sample::subsequence(vec!["ㄴ", "ㄹ", "ㅁ"], 0..=3);
    let length = select(vec!["any", "any", "two", "three", "three_two"]);
    (mode, dead_ends, finals, length, any::<[bool; 4]>(), 15..=60).prop_map(
        |(mode, dead_ends, finals, length, [dueum, eliminate, reversed, mission], time_limit)| {
            let (chain, finals) = if reversed { ("first", vec![]) } else { ("last", finals) };
            json!({ "mode": mode, "dead_ends": dead_ends, "banned_finals": finals, "dueum": dueum,
                "chain": chain, "word_length": length, "mission": mission,
                "eliminate": eliminate, "time_limit": time_limit, "game_seconds": 600 })
        },
    )
}

/// Two humans and a computer of each level. Returns the hard one too.
fn mixed_table(words: &List, settings: &Value, seed: u8) -> (TestRoom, Value) {
    let mut test_room = TestRoom::empty(&written(words), seed).open(settings.clone(), 2);
    let [.., hard] =
        ["beginner", "easy", "normal", "expert", "hard"].map(|level| test_room.add_computer(level));
    test_room.start();
    (test_room, json!(hard))
}

fn is_hint_of(hint: &str, word: &str) -> bool {
    let shows =
        |(shown, real): (char, char)| shown == real || shown == Syllable::new(real).unwrap().initial();
    hint != word && hint.chars().count() == word.chars().count() && hint.chars().zip(word.chars()).all(shows)
}

/// Asks for hints and types `typed`, on copies of the game.
fn check_offers(test_room: &TestRoom, referee: &Referee, typed: &str) {
    let playable = referee.playable();
    let mut asking = test_room.clone();
    let game = asking.game();
    game.seats[game.current].score = 8;
    let reply = asking.use_item("word_hint");
    let item_hints = reply["hints"].as_array().into_iter().flatten();
    for hint in item_hints.chain([&reply["room"]["hint"]]).filter_map(Value::as_str) {
        let word = playable.iter().find(|word| is_hint_of(hint, word));
        test_room.clone().play(word.unwrap_or_else(|| panic!("{hint} is none of {playable:?}")));
    }
    if referee.required.is_some() {
        assert!(reply["success"] == true || referee.familiar().is_empty(), "{reply}");
    }

    let reply = test_room.clone().submit(typed);
    assert_eq!(reply["valid"], playable.contains(&typed), "{typed}: {reply}");
    if let Some(suggestion) = reply["suggestion"].as_str() {
        assert!(playable.contains(&suggestion), "{suggestion} is none of {playable:?}");
        test_room.clone().play(suggestion);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_hint_suggestion_and_computer_move_is_playable(
        words in list(160),
        edits in list(30),
        settings in settings(),
        seed: u8,
        head_start in select(vec![0, 60]),
        moves in vec((word(), any::<prop::sample::Index>()), 40),
    ) {
        let (mut test_room, hard) = mixed_table(&words, &settings, seed);
        test_room.edit(&written(&edits));
        test_room.set_scores(&[head_start; 7]);
        let once_prohibited: Vec<_> = words.iter().filter(|(_, it)| **it == "prohibited").map(|(word, _)| word.clone()).collect();
        let standing: List = words.into_iter().chain(edits).collect();
        let listed = standing.iter().map(|(word, listing)| (word.clone(), *listing));
        let listed = listed.filter(|(_, listing)| !["prohibited", "absent"].contains(listing));
        let rare = listed.clone().filter(|(_, listing)| *listing == "rare").map(|(word, _)| word);
        let seldom_offered = rare.chain(once_prohibited).collect();
        let listed = listed.map(|(word, _)| word).collect();
        let mut referee =
            Referee { listed, seldom_offered, difficulty: settings.clone(), settings, required: None, used: Vec::new() };

        for (typed, pick) in moves {
            if !test_room.is_playing() {
                break;
            }
            let events = if test_room.game().mover().computer.is_some() {
                let moved = test_room.let_computer_think();
                if moved.is_empty() { test_room.time_out() } else { moved }
            } else {
                // Copies need not carry the past along.
                test_room.forget();
                check_offers(&test_room, &referee, &typed);
                match &referee.playable()[..] {
                    [] => test_room.time_out(),
                    playable => {
                        test_room.play(playable[pick.index(playable.len())]);
                        test_room.news()
                    }
                }
            };
            referee.follow(&events, &hard);
        }
    }

    #[test]
    fn one_long_gap_gives_the_same_game_as_polling_through_it(
        words in list(200),
        settings in settings(),
        seed: u8,
        gaps in vec(prop_oneof![0..2000_i64, (1..30_i64).prop_map(|seconds| seconds * 1000)], 1..80),
    ) {
        let (mut jumped, _) = mixed_table(&words, &settings, seed);
        let (mut swept, mut ticked) = (jumped.clone(), jumped.clone());
        let at_once = jumped.idle(gaps.iter().sum());

        let polled: Vec<_> = gaps.iter().flat_map(|&gap| swept.idle(gap)).collect();
        prop_assert_eq!(&polled, &at_once);
        // What a computer failed to think of is stored only with the next event, so compare from there.
        prop_assert_eq!(swept.idle(3_600_000), jumped.idle(3_600_000));
        prop_assert_eq!(&swept.server.stored, &jumped.server.stored);

        // Ticks also keep their senders seated afterwards, which is no part of the game.
        for (&gap, player) in gaps.iter().zip([host(), player_id(2)].into_iter().cycle()) {
            ticked.server.wait(gap);
            ticked.act(player, json!({ "action": "tick" }));
        }
        let end = types(&at_once).iter().position(|&kind| kind == "game_ended").map_or(at_once.len(), |at| at + 1);
        prop_assert_eq!(&ticked.news()[..end], &at_once[..end]);
    }
}
