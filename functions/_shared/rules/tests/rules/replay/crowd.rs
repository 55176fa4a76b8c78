//! Three players who fight and play words at random, while the world changes around them.

use madang_rules::{
    actions::{
        attack::Attack, battle::BattleCommand, cast_spell::CastSpell, chat::ChatCommand,
        consume_stamina::ConsumeStamina, duel::DuelCommand, duel_action::DuelMove,
        inventory::InventoryCommand, skirmish::SkirmishCommand, submit_word::SubmitWord, sync::Sync,
        word_room::RoomCommand,
    },
    dice::{Dice, Seed, SeededDice},
    id::PlayerId,
    scene::FightKind,
    time::HOUR_MS,
};
use serde_json::{Value, json};

use super::archive::Archive;
use crate::{
    skirmish::content::{POTIONS, TWIGS},
    support::player_id,
    word::parlour::{listings, loop_word},
};

struct Crowd {
    archive: Archive,
    whims: SeededDice,
}

/// Every match has ended by the time it returns.
pub fn play(seed: u8, moves: usize) -> Archive {
    let mut crowd = Crowd { archive: Archive::new(seed), whims: SeededDice::new(Seed([!seed; 32])) };
    for _ in 0..moves {
        let longest_pause_ms =
            if crowd.whims.percent(2.0) { 90_000 } else { crowd.pick(&[0, 60, 1500, 4000]) };
        crowd.archive.now = crowd.archive.now + crowd.whims.between(0, longest_pause_ms);
        let player = crowd.anyone();
        match crowd.whims.index(10) {
            0..=3 => crowd.fight(player),
            4..=6 => crowd.play_words(player),
            7..=8 => crowd.do_something_else(player),
            _ => crowd.change_the_world(player),
        };
    }
    crowd.archive.finish_all();
    crowd.archive
}

impl Crowd {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.whims.index(choices.len())]
    }

    fn anyone(&mut self) -> PlayerId {
        player_id(self.pick(&[1, 2, 3]))
    }

    fn fight(&mut self, player: PlayerId) -> Value {
        let (monster, rival) = (self.pick(&["imp", "imp", "wolf", "boar", "straw"]), self.anyone());
        let (x, y) = (self.whims.between(700, 1300), self.whims.roll() * 2000.0);
        let (whim, archive) = (self.whims.index(8), &mut self.archive);
        let start = json!({ "action": "start", "monsterId": monster, "count": 1 + whim });
        match (archive.live_fight(player).map(|fight| fight.kind), whim) {
            (None, _) => {
                archive.change_player(player, |player| {
                    let profile = &mut player.profile;
                    (profile.current_map_id, profile.stamina, profile.current_hp) = ("yard".into(), 60, None);
                });
                match whim {
                    0..=2 => archive.send::<SkirmishCommand>(player, start),
                    3..=4 => archive.send::<BattleCommand>(player, start),
                    _ => {
                        archive
                            .send::<DuelCommand>(player, json!({ "action": "request", "targetId": rival }));
                        let answer = json!({ "action": "respond", "challengerId": player, "accept": true });
                        archive.send::<DuelCommand>(rival, answer)
                    }
                }
            }
            (Some(FightKind::Battle(_)), 0) => {
                archive.send::<BattleCommand>(player, json!({ "action": "flee" }))
            }
            (Some(FightKind::Battle(_)), 1) => {
                archive.send::<BattleCommand>(player, json!({ "action": "stance", "stance": "counter" }))
            }
            (Some(FightKind::Battle(_)), 2) => archive.send::<Attack>(player, json!({})),
            (Some(FightKind::Battle(_)), 3..=4) => {
                archive.send::<Attack>(player, json!({ "skillId": "jab" }))
            }
            (Some(FightKind::Battle(_)), _) => {
                archive.send::<CastSpell>(player, json!({ "spellId": "spark" }))
            }
            (Some(FightKind::Duel(_)), 0..=2) => {
                archive.send::<DuelMove>(player, json!({ "action": "flee" }))
            }
            (Some(FightKind::Duel(_)), _) => {
                archive.send::<DuelMove>(player, json!({ "action": "attack", "attackType": "lightning" }))
            }
            (Some(FightKind::Skirmish(_)), 0) => {
                archive.send::<SkirmishCommand>(player, json!({ "action": "leave" }))
            }
            (Some(FightKind::Skirmish(_)), 1..=2) => {
                archive.send::<SkirmishCommand>(player, json!({ "action": "move", "x": x, "y": y }))
            }
            (Some(FightKind::Skirmish(_)), _) => {
                let cast = json!({ "skillId": 401 + whim % 3, "target": { "x": x, "y": 1000 } });
                archive.send::<CastSpell>(player, cast)
            }
        }
    }

    fn play_words(&mut self, player: PlayerId) -> Value {
        let Some(room) = self.archive.room() else {
            let settings = json!({ "mode": self.pick(&["survival", "score", "rounds"]), "rounds": 6,
                "game_seconds": 90, "time_limit": 15 });
            return self
                .archive
                .send::<RoomCommand>(player, json!({ "action": "create", "settings": settings }));
        };
        let mover = room.game.as_ref().map(|game| game.mover()).filter(|seat| seat.computer.is_none());
        let mover = mover.map_or(player, |seat| seat.id);
        let mut body = json!({
            "room_id": room.id, "word": loop_word(self.whims.index(130)), "ready": true, "player_id": self.anyone(),
            "level": self.pick(&["easy", "normal", "hard"]),
            "item": self.pick(&["word_hint", "extra_time", "skip_turn", "score_double"]),
        });
        let host = room.host().unwrap();
        let (caller, action) = match (&room.game, self.whims.index(20)) {
            (_, 0) => (player, "leave"),
            (Some(_), 1..=2) => (player, "tick"),
            (Some(_), 3..=6) => (mover, "item"),
            (Some(_), _) => return self.archive.send::<SubmitWord>(mover, body),
            (None, 1) => (host, "kick"),
            (None, 2..=3) => (host, "add-computer"),
            (None, 4..=12) => (player, if room.has(player) { "ready" } else { "join" }),
            (None, _) => (host, "start"),
        };
        body["action"] = action.into();
        self.archive.send::<RoomCommand>(caller, body)
    }

    fn do_something_else(&mut self, player: PlayerId) -> Value {
        let archive = &mut self.archive;
        match self.whims.index(7) {
            0 => archive.send::<ChatCommand>(player, json!({ "action": "say", "content": "얍" })),
            1 => archive.send::<InventoryCommand>(player, json!({ "action": "use", "inventoryId": POTIONS })),
            2 => archive.send::<InventoryCommand>(player, json!({ "action": "drop", "inventoryId": TWIGS })),
            3 => archive.send::<ConsumeStamina>(player, json!({ "amount": 1 })),
            _ => archive.send::<Sync>(player, json!({})),
        }
    }

    fn change_the_world(&mut self, player: PlayerId) -> Value {
        let (number, listing) = (self.whims.index(130), self.pick(&["rare", "absent", "prohibited"]));
        let archive = &mut self.archive;
        match self.whims.index(6) {
            0 => archive.change_player(player, |player| player.profile.level += 1),
            1 => archive.change_player(player, |player| player.profile.current_hp = Some(1 + number as i64)),
            2 => archive.world.calendar.day.epoch = archive.world.calendar.day.epoch + HOUR_MS / 2,
            3 => archive.edit_dictionary(listings(&format!("{}:{listing}", loop_word(number)))),
            4 => archive.recover_stamina(),
            _ => archive.sweep(),
        }
        Value::Null
    }
}
