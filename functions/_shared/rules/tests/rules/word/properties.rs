//! What holds for any word list, settings and seed.

use std::collections::BTreeMap;

use madang_rules::word::hangul::Word;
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
    (mode, dead_ends, finals, any::<[bool; 2]>(), 15..=60).prop_map(
        |(mode, dead_ends, finals, [dueum, eliminate], time_limit)| {
            json!({ "mode": mode, "dead_ends": dead_ends, "banned_finals": finals, "dueum": dueum,
                "eliminate": eliminate, "time_limit": time_limit, "game_seconds": 600 })
        },
    )
}

/// Two humans and a computer of each level. Returns the hard one too.
fn mixed_table(words: &List, settings: &Value, seed: u8) -> (TestRoom, Value) {
    let mut test_room = TestRoom::empty(&written(words), seed).open(settings.clone(), 2);
    let [.., hard] = ["easy", "normal", "hard"].map(|level| test_room.add_computer(level));
    test_room.start();
    (test_room, json!(hard))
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
        let word = playable.iter().find(|word| Word::new(word).unwrap().hint() == hint);
        test_room.clone().play(word.unwrap_or_else(|| panic!("{hint} is none of {playable:?}")));
    }
    if referee.required.is_some() {
        assert_eq!(reply["success"], !playable.is_empty());
    }

    let reply = test_room.clone().submit(typed);
    assert_eq!(reply["valid"], playable.contains(&typed), "{typed}: {reply}");
    if let Some(suggestion) = reply["suggestion"].as_str() {
        assert!(playable.contains(&suggestion), "{suggestion} is none of {playable:?}");
        test_room.clone().play(suggestion);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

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
        test_room.set_scores(&[head_start; 5]);
        let standing: List = words.into_iter().chain(edits).collect();
        let listed = standing.into_iter().filter(|(_, listing)| !["prohibited", "absent"].contains(listing));
        let listed = listed.map(|(word, _)| word).collect();
        let mut referee =
            Referee { listed, difficulty: settings.clone(), settings, required: None, used: Vec::new() };

        for (typed, pick) in moves {
            if !test_room.is_playing() {
                break;
            }
            let events = if let Some(level) = test_room.game().mover().computer {
                let moved = test_room.idle(level.delay_ms());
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
