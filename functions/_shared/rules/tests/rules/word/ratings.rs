//! What a game does to its players' ratings.

use madang_rules::{
    id::PlayerId,
    rating::{Meetings, Rating, Stakes},
};
use serde_json::{Value, json};

use super::test_room::{TestRoom, loop_words};
use crate::support::player_id;

fn changes(stakes: &Stakes, ranks: &[usize]) -> Vec<i64> {
    let ranks: Vec<(PlayerId, usize)> = (1..).map(player_id).zip(ranks.iter().copied()).collect();
    stakes.settle(&ranks).values().map(|it| it.change).collect()
}

#[test]
fn a_place_is_worth_the_mean_of_its_wins_and_losses() {
    // By Glicko's formulas: RD 200.6, g 0.845, E 0.5, so q / (1/RD² + 1/d²) * g * 0.5 is 79.
    assert_eq!(changes(&Stakes::default(), &[1, 2]), [79, -79]);
    assert_eq!(changes(&Stakes::default(), &[1, 2, 3]), [79, 0, -79]);
    assert_eq!(changes(&Stakes::default(), &[1, 1]), [0, 0]);
}

#[test]
fn an_upset_moves_more_than_an_expected_win() {
    let rated = |rating| Rating { rating, deviation: 70 };
    let stakes = Stakes {
        ratings: [(player_id(1), rated(1800)), (player_id(2), rated(1400))].into(),
        meetings: vec![],
    };
    assert_eq!((changes(&stakes, &[1, 2]), changes(&stakes, &[2, 1])), (vec![3, -3], vec![-26, 26]));
}

#[test]
fn each_recent_meeting_of_a_pair_weakens_the_next_and_no_other_pairs() {
    let met = |count| Stakes {
        meetings: vec![Meetings { players: [1, 2].map(player_id), count }],
        ..Stakes::default()
    };
    let gains = [0, 1, 2, 5, 15].map(|count| changes(&met(count), &[1, 2])[0]);
    assert_eq!(gains, [79, 55, 39, 13, 0]);
    assert_eq!(changes(&met(15), &[1, 2, 3]), [40, 39, -79]);
}

/// Each of the first `words` seats plays one, and then all time out in turn. Returns the commit of the end.
fn ending(humans: u8, words: usize) -> (TestRoom, Value) {
    let mut test_room = TestRoom::waiting(&loop_words(), json!({}), humans);
    test_room.server.terms.stakes = Some(Stakes::default());
    test_room.start();
    test_room.play_loop(words, 0);
    test_room.idle(100_000);
    let commit = test_room.server.commits.last().unwrap().0.clone();
    (test_room, commit)
}

#[test]
fn a_result_shows_the_change_and_the_commit_stores_it() {
    let (test_room, commit) = ending(3, 2);
    let scores =
        test_room.seats.iter().map(|id| commit["word_result"]["final_scores"][id.to_string()].get("rating"));
    let (lost, won) = (
        json!({ "before": 1500, "after": 1421, "change": -79, "deviation": 180 }),
        json!({ "before": 1500, "after": 1579, "change": 79, "deviation": 180 }),
    );
    assert!(scores.eq([Some(&lost), Some(&won), None]), "the third played no word: {commit}");
    assert_eq!(commit["word_ratings"].as_array().unwrap().len(), 2);
}

#[test]
fn an_empty_win_moves_no_rating() {
    let (_, commit) = ending(2, 1);
    assert!(commit["word_result"].is_object() && commit.get("word_ratings").is_none(), "{commit}");
}
