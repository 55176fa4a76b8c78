//! Three players who fight and play words at random, while the world changes around them.

use madang_rules::{
    dice::{Dice, Seed, SeededDice},
    id::PlayerId,
    mud::{
        actions::{
            attack::Attack, battle::BattleCommand, cast_spell::CastSpell, chat::ChatCommand,
            consume_stamina::ConsumeStamina, duel::DuelCommand, duel_action::DuelMove,
            inventory::InventoryCommand, skirmish::SkirmishCommand,
        },
        fight::FightKind,
    },
    sync::Sync,
    time::HOUR_MS,
    word::actions::{submit_word::SubmitWord, word_room::RoomCommand},
};
use serde_json::{Value, json};

use super::database::Database;
use crate::{
    skirmish::content::{POTIONS, TWIGS},
    support::player_id,
    word::test_room::{loop_word, statuses_of},
};

struct RandomPlay {
    database: Database,
    choices: SeededDice,
}

/// Every match has ended by the time it returns.
pub fn play(seed: u8, moves: usize) -> Database {
    let mut random =
        RandomPlay { database: Database::new(seed), choices: SeededDice::new(Seed([!seed; 32])) };
    for _ in 0..moves {
        let longest_pause_ms =
            if random.choices.percent(2.0) { 90_000 } else { random.pick(&[0, 60, 1500, 4000]) };
        random.database.now += random.choices.between(0, longest_pause_ms);
        let player = random.anyone();
        match random.choices.index(10) {
            0..=3 => random.fight(player),
            4..=6 => random.play_words(player),
            7..=8 => random.do_something_else(player),
            _ => random.change_the_world(player),
        };
    }
    random.database.finish_all();
    random.database
}

impl RandomPlay {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.choices.index(options.len())]
    }

    fn anyone(&mut self) -> PlayerId {
        player_id(self.pick(&[1, 2, 3]))
    }

    fn fight(&mut self, player: PlayerId) -> Value {
        let (monster, rival) = (self.pick(&["imp", "imp", "wolf", "boar", "straw"]), self.anyone());
        let (x, y) = (self.choices.between(700, 1300), self.choices.roll() * 2000.0);
        let (choice, database) = (self.choices.index(8), &mut self.database);
        let start = json!({ "action": "start", "monsterId": monster, "count": 1 + choice });
        match (database.live_fight(player).map(|fight| fight.kind), choice) {
            (None, _) => {
                database.change_player(player, |player| {
                    let profile = &mut player.profile;
                    (profile.current_map_id, profile.stamina, profile.current_hp) = ("yard".into(), 60, None);
                });
                match choice {
                    0..=2 => database.send::<SkirmishCommand>(player, start),
                    3..=4 => database.send::<BattleCommand>(player, start),
                    _ => {
                        database
                            .send::<DuelCommand>(player, json!({ "action": "request", "targetId": rival }));
                        let answer = json!({ "action": "respond", "challengerId": player, "accept": true });
                        database.send::<DuelCommand>(rival, answer)
                    }
                }
            }
            (Some(FightKind::Battle(_)), 0) => {
                database.send::<BattleCommand>(player, json!({ "action": "flee" }))
            }
            (Some(FightKind::Battle(_)), 1) => {
                database.send::<BattleCommand>(player, json!({ "action": "stance", "stance": "counter" }))
            }
            (Some(FightKind::Battle(_)), 2) => database.send::<Attack>(player, json!({})),
            (Some(FightKind::Battle(_)), 3..=4) => {
                database.send::<Attack>(player, json!({ "skillId": "jab" }))
            }
            (Some(FightKind::Battle(_)), _) => {
                database.send::<CastSpell>(player, json!({ "spellId": "spark" }))
            }
            (Some(FightKind::Duel(_)), 0..=2) => {
                database.send::<DuelMove>(player, json!({ "action": "flee" }))
            }
            (Some(FightKind::Duel(_)), _) => {
                database.send::<DuelMove>(player, json!({ "action": "attack", "attackType": "lightning" }))
            }
            (Some(FightKind::Skirmish(_)), 0) => {
                database.send::<SkirmishCommand>(player, json!({ "action": "leave" }))
            }
            (Some(FightKind::Skirmish(_)), 1..=2) => {
                database.send::<SkirmishCommand>(player, json!({ "action": "move", "x": x, "y": y }))
            }
            (Some(FightKind::Skirmish(_)), _) => {
                let cast = json!({ "skillId": self.choices.index(3) + 401 + choice % 2 * 100, "target": { "x": x, "y": 1000 } });
                database.send::<CastSpell>(player, cast)
            }
        }
    }

    fn play_words(&mut self, player: PlayerId) -> Value {
        let Some(room) = self.database.room() else {
            let settings = json!({ "mode": self.pick(&["survival", "score", "rounds"]), "rounds": 6,
                "game_seconds": 90, "time_limit": 15, "mission": self.choices.chance(0.5),
                "chain": self.pick(&["last", "first"]), "word_length": self.pick(&["any", "three"]) });
            return self
                .database
                .send::<RoomCommand>(player, json!({ "action": "create", "settings": settings }));
        };
        let mover = room.game.as_ref().map(|game| game.mover()).filter(|seat| seat.computer.is_none());
        let mover = mover.map_or(player, |seat| seat.id);
        let mut body = json!({
            "room_id": room.id, "word": loop_word(self.choices.index(130)), "ready": true, "player_id": self.anyone(),
            "level": self.pick(&["beginner", "easy", "normal", "hard", "expert"]),
            "item": self.pick(&["word_hint", "extra_time", "skip_turn", "score_double"]),
        });
        let host = room.host().unwrap();
        let (caller, action) = match (&room.game, self.choices.index(20)) {
            (_, 0) => (player, "leave"),
            (Some(_), 1..=2) => (player, "tick"),
            (Some(_), 3..=6) => (mover, "item"),
            (Some(_), _) => return self.database.send::<SubmitWord>(mover, body),
            (None, 1) => (host, "kick"),
            (None, 2..=3) => (host, "add-computer"),
            (None, 4..=12) => (player, if room.has(player) { "ready" } else { "join" }),
            (None, _) => (host, "start"),
        };
        body["action"] = action.into();
        self.database.send::<RoomCommand>(caller, body)
    }

    fn do_something_else(&mut self, player: PlayerId) -> Value {
        let database = &mut self.database;
        match self.choices.index(7) {
            0 => database.send::<ChatCommand>(player, json!({ "action": "say", "content": "얍" })),
            1 => {
                database.send::<InventoryCommand>(player, json!({ "action": "use", "inventoryId": POTIONS }))
            }
            2 => database.send::<InventoryCommand>(player, json!({ "action": "drop", "inventoryId": TWIGS })),
            3 => database.send::<ConsumeStamina>(player, json!({ "amount": 1 })),
            _ => database.send::<Sync>(player, json!({})),
        }
    }

    fn change_the_world(&mut self, player: PlayerId) -> Value {
        let (number, status) = (self.choices.index(130), self.pick(&["rare", "absent", "prohibited"]));
        let database = &mut self.database;
        match self.choices.index(6) {
            0 => database.change_player(player, |player| player.profile.level += 1),
            1 => database.change_player(player, |player| player.profile.current_hp = Some(1 + number as i64)),
            2 => database.world.calendar.day.epoch += HOUR_MS / 2,
            3 => database.edit_dictionary(statuses_of(&format!("{}:{status}", loop_word(number)))),
            4 => database.recover_stamina(),
            _ => database.sweep(),
        }
        Value::Null
    }
}
