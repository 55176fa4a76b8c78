//! Travel, spawn periods, and what `sync` says of the world.

use madang_rules::time::{HOUR_MS, MINUTE_MS};
use serde_json::json;

use super::game::{Game, Reply};
use crate::support::START;

#[test]
fn travel_follows_links_for_five_stamina() {
    let mut game = Game::new();
    game.travel("deep_forest").refused("not_connected");
    game.travel("town_square").refused("unknown_map");
    game.travel("market_square").player(json!({ "currentMapId": "market_square", "stamina": 95 }));
    game.spend(91).ok();
    game.travel("starting_village").refused("not_enough_stamina");
}

#[test]
fn a_map_opens_at_its_level() {
    for (from, to, level) in [
        ("forest_entrance", "deep_forest", 5),
        ("deep_forest", "ancient_ruins", 10),
        ("market_square", "arena", 10),
    ] {
        let mut game = Game::new();
        game.place(from).profile().level = level - 1;
        game.travel(to)
            .refused("level_too_low")
            .has(json!({ "message": format!("레벨 {level} 이상이어야 합니다") }));
        game.profile().level = level;
        game.travel(to).player(json!({ "currentMapId": to }));
    }
}

#[test]
fn naming_the_current_map_is_free_and_stores_nothing() {
    let mut game = Game::new();
    let commits = game.server.commits.len();
    game.wait(500).travel("starting_village").player(json!({ "stamina": 100 }));
    assert_eq!(game.server.commits.len(), commits);
}

#[test]
fn a_player_on_a_vanished_map_can_walk_home() {
    let mut game = Game::new();
    game.place("town_square").travel("market_square").refused("not_connected");
    game.travel("starting_village").player(json!({ "currentMapId": "starting_village" }));
}

#[test]
fn a_monster_is_fought_on_its_map() {
    Game::new().engage("scarecrow").refused("monster_not_here");
    Game::new().engage("tiger").refused("unknown_monster");
}

#[test]
fn wolves_come_out_at_dusk_and_leave_at_dawn() {
    for (after_ms, period, out) in [
        (30 * MINUTE_MS - 1, "day", false),
        (30 * MINUTE_MS, "dusk", true),
        (90 * MINUTE_MS - 1, "night", true),
        (90 * MINUTE_MS, "dawn", false),
    ] {
        let mut game = Game::new();
        let monsters = Vec::from_iter(out.then_some("wolf"));
        game.place("deep_forest")
            .wait(after_ms)
            .sync()
            .has(json!({ "world": { "period": period, "monsters": monsters } }));
        if out {
            game.engage("wolf").ok();
            game.wait_minutes(1).attack(json!({})).ok();
        } else {
            game.engage("wolf").refused("monster_not_out");
        }
    }
}

#[test]
fn sync_tells_the_time_the_weather_and_the_element_of_the_day() {
    let mut game = Game::new();
    game.wait_minutes(37).sync().has(json!({ "battle": null, "duel": null, "challenges": [], "world": {
        "serverTime": START + 37 * MINUTE_MS, "period": "dusk", "hour": 19, "minute": 24,
        "msToNextPeriod": 23 * MINUTE_MS, "weather": "stormy", "msToNextWeather": 11 * MINUTE_MS,
        "boostedElement": null, "atmosphere": "밥 짓는 연기가 오른다.",
    }}));
    // Monday begins in Korea while it is still Sunday afternoon in Greenwich.
    game.wait(12 * HOUR_MS - 37 * MINUTE_MS).sync().has(json!({ "world": { "boostedElement": "ice" } }));
}

#[test]
fn the_atmosphere_holds_through_a_period_and_changes_by_the_day() {
    let mut game = Game::new();
    let mut line = |minutes| game.wait_minutes(minutes).sync()["world"]["atmosphere"].take();
    let [first, later, night, next_day] = [0, 29, 40, 60].map(&mut line);
    assert!(first.is_string() && first == later && next_day.is_string() && next_day != first);
    assert!(night.is_null(), "this world has no lines for the night");
}

#[test]
fn the_operators_epochs_and_cycle_lengths_are_honoured() {
    let mut game = Game::new();
    let calendar = &mut game.server.world.calendar;
    (calendar.day.epoch, calendar.day.length_ms) = (START, 24 * HOUR_MS);
    (calendar.weather.epoch, calendar.weather.length_ms) = (START + 10 * HOUR_MS, 5 * HOUR_MS);
    let world = json!({ "period": "dawn", "hour": 9, "minute": 30, "weather": "foggy" });
    game.wait_minutes(9 * 60 + 30).sync().has(json!({ "world": world }));
}
