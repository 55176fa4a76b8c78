//! Challenges and duels. Player 1, 길동, is the nimbler and so moves first.

use madang_rules::{
    mud::{
        duel::{Corner, Duel},
        vocabulary::injury::Severity,
    },
    rating::Stakes,
    time::SECOND_MS,
};
use serde_json::{Value, json};

use super::{
    content::{injure, wear},
    game::{Game, Reply},
};
use crate::support::{START, Scripted, player_id};

fn village(seed: u8) -> Game {
    let mut game = Game::of(&["길동", "춘향", "몽룡", "향단"], seed);
    game.profile().character.as_mut().unwrap().stats.dex = 15;
    game
}

fn challenge(game: &mut Game, by: u8, target: u8) -> Value {
    game.by(by).duel(json!({ "action": "request", "targetId": player_id(target) }))
}

fn respond(game: &mut Game, by: u8, challenger: u8, accept: bool) -> Value {
    game.by(by).duel(json!({ "action": "respond", "challengerId": player_id(challenger), "accept": accept }))
}

fn begin(mut game: Game) -> Game {
    challenge(&mut game, 1, 2).ok();
    respond(&mut game, 2, 1, true).ok();
    game
}

fn strike(game: &mut Game, by: u8, attack_type: &str) -> Value {
    game.by(by).duel_action(json!({ "action": "attack", "attackType": attack_type }))
}

#[track_caller]
fn assert_both_told(game: &Game, events: Value) {
    assert_eq!(game.told(1).has(events), game.told(2));
}

#[test]
fn a_challenge_reaches_both_and_costs_nothing_yet() {
    let mut game = village(1);
    let parties = json!({
        "challengerId": player_id(1), "challengerName": "길동", "targetId": player_id(2), "targetName": "춘향",
        "mapId": "starting_village",
    });
    let request = challenge(&mut game, 1, 2)["request"].take().has(parties.clone());
    let request = request.has(json!({ "requestedAt": START, "expiresAt": START + 30_000 }));
    assert_both_told(&game, json!([{ "type": "duel_request", "timestamp": START }]));
    game.told(2).has(json!([parties]));
    game.by(1).sync().player(json!({ "stamina": 100 }));
    game.by(2).sync().has(json!({ "challenges": [request] }));
    game.by(3).sync().has(json!({ "challenges": [] }));
    challenge(&mut game, 1, 3).refused("already_challenging");
    respond(&mut game, 3, 1, true).refused("no_challenge");
}

#[test]
fn a_challenge_needs_someone_else_here_and_free() {
    let mut game = village(1);
    challenge(&mut game, 1, 1).refused("not_yourself");
    challenge(&mut game, 1, 9).refused("unknown_player");
    game.by(3).place("arena");
    challenge(&mut game, 1, 3).refused("different_map");
    game.server.lookups.opponent_is_fighting = true;
    challenge(&mut game, 1, 2).refused("opponent_busy");
}

#[test]
fn a_challenge_lapses_after_thirty_seconds() {
    let mut game = village(1);
    challenge(&mut game, 1, 2).ok();
    respond(&mut game.wait(30 * SECOND_MS - 1).clone(), 2, 1, true).ok();
    respond(game.wait(1), 2, 1, true).refused("no_challenge");
    challenge(&mut game, 1, 3).ok();
}

#[test]
fn a_challenge_can_be_declined_or_cancelled() {
    let mut game = village(1);
    challenge(&mut game, 1, 2).ok();
    game.by(2).duel(json!({ "action": "cancel" })).refused("no_challenge");
    respond(&mut game, 2, 1, false).ok();
    assert_both_told(
        &game,
        json!([{
            "type": "duel_response", "challengerId": player_id(1), "targetId": player_id(2), "targetName": "춘향",
            "accepted": false,
        }]),
    );

    challenge(&mut game, 1, 2).ok();
    game.duel(json!({ "action": "cancel" })).ok();
    assert_both_told(
        &game,
        json!([{ "type": "duel_cancel", "challengerId": player_id(1), "targetId": player_id(2) }]),
    );
    respond(&mut game, 2, 1, true).refused("no_challenge");
}

#[test]
fn a_challenge_goes_when_either_party_travels() {
    for traveller in [1, 2] {
        let mut game = village(1);
        challenge(&mut game, 1, 2).ok();
        game.by(traveller).travel("starting_village").ok();
        assert_eq!(game.sync()["challenges"].as_array().unwrap().len(), 1, "staying changes nothing");
        game.travel("market_square").ok();
        assert_both_told(&game, json!([{ "type": "duel_cancel", "challengerId": player_id(1) }]));
        respond(&mut game, 2, 1, true).refused("no_challenge");
    }
}

#[test]
fn acceptance_checks_everything_again() {
    let mut game = village(1);
    challenge(&mut game, 1, 2).ok();
    let after = |change: fn(&mut Game)| {
        let mut game = game.clone();
        change(&mut game);
        respond(&mut game, 2, 1, true)
    };
    // As the existing client travels, by a direct write.
    after(|game| _ = game.by(1).place("market_square")).refused("different_map");
    after(|game| game.server.lookups.opponent_is_fighting = true).refused("opponent_busy");
    after(|game| _ = game.by(1).spend(91)).refused("opponent_tired");
    after(|game| _ = game.by(2).spend(91)).refused("not_enough_stamina");
    after(|game| _ = game.by(2).engage("ogre")).refused("in_fight");
}

#[test]
fn acceptance_charges_both_and_cancels_their_other_challenges() {
    let mut game = village(1);
    for (by, target) in [(1, 2), (2, 3), (3, 4), (4, 1)] {
        challenge(&mut game, by, target).ok();
    }
    let duel = respond(&mut game, 2, 1, true)["duel"].take().has(json!({
        "player1": { "id": player_id(1), "name": "길동", "currentHp": 110, "maxHp": 110, "stats": { "dex": 15 } },
        "player2": { "id": player_id(2), "proficiencies": { "weapon": {}, "magic": {}, "knowledge": {} } },
        "currentTurnId": player_id(1), "turn": 1, "result": "ongoing", "startedAt": START,
        "turnDeadline": START + 60_000, "battleLog": [{ "actorId": "system", "action": "start" }],
    }));
    assert!(duel["seedHash"].is_string() && duel.get("seed").is_none());
    assert_both_start(&game, &duel);
    game.told(3).has(json!([{ "type": "duel_cancel", "challengerId": player_id(2) }]));
    game.told(4).has(json!([{ "type": "duel_cancel", "challengerId": player_id(4) }]));
    assert_eq!(
        game.server.stored.challenges.iter().map(|it| it.parties()).collect::<Vec<_>>(),
        [[3, 4].map(player_id)]
    );
    for number in [1, 2] {
        game.by(number).sync().has(json!({ "duel": duel, "player": { "stamina": 90 } }));
    }
}

#[track_caller]
fn assert_both_start(game: &Game, duel: &Value) {
    for number in [1, 2] {
        game.told(number)
            .has(json!([{ "type": "duel_cancel" }, { "type": "duel_start", "duelState": duel }]));
    }
}

#[test]
fn challenging_ones_challenger_accepts() {
    let mut game = village(1);
    challenge(&mut game, 2, 1).ok();
    challenge(&mut game, 1, 2)
        .has(json!({ "duel": { "player1": { "name": "춘향" }, "currentTurnId": player_id(1) } }));
    assert_both_told(&game, json!([{ "type": "duel_start" }]));
}

#[test]
fn a_roll_decides_who_starts_only_between_equals() {
    let players = village(1).server.stored.players;
    let first = |challenger: usize, target: usize, rolls: &[f64]| {
        Duel::start(&players[challenger], &players[target], START, &mut Scripted::new(rolls)).to_move
    };
    assert_eq!([first(0, 1, &[]), first(1, 0, &[])], [Corner::Challenger, Corner::Target]);
    assert_eq!([first(1, 2, &[0.499]), first(1, 2, &[0.5])], [Corner::Challenger, Corner::Target]);
}

#[test]
fn turns_alternate_and_each_move_reaches_both() {
    let mut game = begin(village(1));
    strike(&mut game, 2, "axe").refused("not_your_turn");
    strike(&mut game, 1, "shield").refused("wrong_weapon");
    let reply = strike(game.wait(5000), 1, "axe");
    let damage = reply["action"]["damage"].as_i64().unwrap();
    // 10 + 5 - 5, give or take 15%.
    assert!(if reply["action"]["isCritical"] == true { 12..=17 } else { 8..=11 }.contains(&damage));
    let reply = reply.has(json!({
        "action": { "actorId": player_id(1), "action": "attack", "attackType": "axe", "targetHpAfter": 110 - damage },
        "duel": { "turn": 2, "currentTurnId": player_id(2), "player2": { "currentHp": 110 - damage } },
    }));
    assert_eq!(reply["action"]["duelId"], reply["duel"]["duelId"]);
    assert_both_told(
        &game,
        json!([{ "type": "duel_action", "action": reply["action"], "turnDeadline": START + 65_000 }]),
    );
    strike(&mut game, 1, "axe").refused("not_your_turn");
}

#[test]
fn a_knockout_teaches_both_their_last_attack_and_changes_nothing_else() {
    let mut game = village(1);
    wear(game.hero(), "bear_ring");
    injure(game.hero(), Severity::Critical);
    (game.profile().level, game.profile().current_hp) = (7, Some(5));
    let mut game = begin(game);
    game.sync()
        .has(json!({ "duel": { "player1": { "currentHp": 170, "maxHp": 170, "stats": { "con": 10 } } } }));
    let before = game.server.stored.players.clone();

    strike(&mut game, 1, "bow").ok();
    let end = loop {
        strike(&mut game, 2, "fist").ok();
        let reply = strike(&mut game, 1, "fire").ok();
        if reply.get("result").is_some() {
            break reply;
        }
    };
    let result = json!({ "winnerId": player_id(1), "loserId": player_id(2), "reason": "knockout" });
    let end = end.has(json!({ "result": result, "duel": { "result": "player1_win", "turnDeadline": null } }));
    assert_eq!(end["result"]["seed"].as_str().unwrap(), end["duel"]["seed"]);
    assert_both_told(
        &game,
        json!([{ "action": { "targetHpAfter": 0 } }, { "type": "duel_end", "result": end["result"] }]),
    );
    json!(game.server.commits.last().unwrap().events("map:")).has(json!([{
        "messageType": "system", "mapId": "starting_village", "content": "길동님이 춘향님을 쓰러뜨리고 결투에서 승리했습니다!",
    }]));

    // Six levels below teaches nothing, and six above teaches 3.
    let mut expected = before;
    expected[1].proficiencies.weapon.insert("fist".to_owned(), 3);
    assert_eq!(game.server.stored.players, expected);
    strike(&mut game, 2, "fist").refused("not_in_duel");
}

#[test]
fn a_winner_learns_too() {
    let mut game = village(1);
    game.profile().character.as_mut().unwrap().stats.str = 400;
    let mut game = begin(game);
    let ended = strike(&mut game, 1, "spear").has(json!({ "result": { "reason": "knockout" } }));
    let gain = json!({ "type": "spear", "amount": 1, "gained": true, "levelDiff": 0 });
    assert_eq!(ended["duel"]["proficiencyGains"], json!({ player_id(1).to_string(): gain }));
    assert_eq!(game.hero().proficiencies.weapon, [("spear".to_owned(), 1)].into());
    assert_eq!(game.by(2).hero().proficiencies, Default::default());
}

#[test]
fn flight_loses_the_duel_or_passes_the_turn() {
    let flights = (0..40).filter(|&seed| {
        let mut game = begin(village(seed));
        strike(&mut game, 1, "axe").ok();
        let reply = game.by(2).duel_action(json!({ "action": "flee" }));
        let fled = reply.get("result").is_some();
        if fled {
            let result = json!({ "winnerId": player_id(1), "reason": "flee" });
            assert_both_told(&game, json!([{ "action": { "action": "flee" } }, { "result": result }]));
            assert_eq!(game.by(1).hero().proficiencies, Default::default());
        } else {
            // The client would end the duel on a `flee`.
            assert_both_told(&game, json!([{ "action": { "action": "skill", "targetHpAfter": 110 } }]));
            reply.has(json!({ "duel": { "currentTurnId": player_id(1), "result": "ongoing" } }));
        }
        fled
    });
    // One in five, at 5 DEX less.
    assert!((2..=15).contains(&flights.count()));
}

#[test]
fn sixty_seconds_without_a_move_lose_whoever_notices() {
    let mut game = begin(village(1));
    strike(game.wait(60 * SECOND_MS - 1), 1, "axe").ok();
    game.wait(60 * SECOND_MS);
    let ended =
        json!([{ "type": "duel_end", "result": { "loserId": player_id(2), "reason": "disconnect" } }]);
    let mut swept = game.clone();
    swept.server.sweep();
    assert_both_told(&swept, ended.clone());
    strike(&mut game, 2, "axe").refused("not_in_duel");
    assert_both_told(&game, ended);
    game.by(1).sync().has(json!({
        "duel": { "result": "player1_win" }, "player": { "proficiencies": { "weapon": { "axe": 0 } } },
    }));
}

#[test]
fn a_duel_bars_battles_travel_and_potions_but_not_rest() {
    let mut game = begin(village(1));
    game.profile().current_hp = Some(1);
    let potion = game.give("health_potion_small", 1);
    for reply in [game.engage("ogre"), game.travel("market_square"), game.handle("use", potion)] {
        reply.refused("in_fight");
    }
    challenge(&mut game, 2, 3).refused("in_fight");
    game.attack(json!({})).refused("not_in_battle");
    strike(game.wait(50 * SECOND_MS), 1, "axe").ok();
    game.by(2).wait(10 * SECOND_MS).sync().player(json!({ "currentHp": 6 }));
}

#[test]
fn a_duel_is_rated_once_and_only_if_both_have_attacked() {
    for (attacks, winner_gains) in [(1, None), (2, Some(79))] {
        let mut game = village(1);
        game.server.lookups.stakes = Some(Stakes::default());
        let mut game = begin(game);
        (1..=attacks).for_each(|by| _ = strike(&mut game, by, "fist"));
        game.server.wait(61 * SECOND_MS);
        game.server.sweep();
        let ratings = game.by(1).sync()["duel"].get("ratings").cloned();
        assert_eq!(ratings.map(|it| it[player_id(2).to_string()]["change"].as_i64().unwrap()), winner_gains);
        challenge(&mut game, 1, 2).ok();
        respond(&mut game, 2, 1, true).ok();
        let stored = game.server.commits.iter().filter(|commit| commit.0.get("duel_ratings").is_some());
        assert_eq!(stored.count(), winner_gains.iter().count());
    }
}

#[test]
fn a_knockout_is_rated_though_the_loser_never_attacked() {
    let mut game = village(1);
    game.server.lookups.stakes = Some(Stakes::default());
    game.profile().character.as_mut().unwrap().stats.str = 900;
    let result = strike(&mut begin(game), 1, "fist")["result"].take();
    assert_eq!(
        (&result["reason"], &result["ratings"][player_id(2).to_string()]["change"]),
        (&json!("knockout"), &json!(-79))
    );
}
