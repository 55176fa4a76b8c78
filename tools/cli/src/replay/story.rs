//! A replayed match as text: each command, then what the players were told.

use std::collections::BTreeMap;

use madang_rules::{
    battle::view::BattleResult,
    event::{Outbox, PlayerEvent},
    id::PlayerId,
    replay::Chapter,
    skirmish::{SkirmishResult, view::SkirmishState},
    time::Iso,
    to_json,
    word::event::{RoomEvent, WordedRoomEvent},
};

use crate::terminal::plain;

pub fn print(chapters: &[Chapter]) {
    let Some(first) = chapters.first().map(|chapter| &chapter.step) else { return };
    let room = first.opening.as_ref().and_then(|opening| opening.room.as_ref());
    let members = room.iter().flat_map(|room| &room.members).map(|member| (member.id, member.name.as_str()));
    let names: BTreeMap<PlayerId, &str> =
        first.players.iter().map(|player| (player.id, player.name())).chain(members).collect();

    println!("Started {}", to_json(&Iso(first.at)).trim_matches('"'));
    for (id, name) in &names {
        println!("Player {} ({id})", plain(name));
    }
    for (Chapter { step, out }, number) in chapters.iter().zip(1..) {
        let caller = step.caller.and_then(|id| names.get(&id)).unwrap_or(&"someone else");
        let deed = step.command.as_ref().map_or("time passes".to_owned(), |command| {
            format!("{caller}: {} {}", command.function, command.body)
        });
        println!("{number:>4} {:>8.1} s  {}", (step.at - first.at) as f64 / 1000.0, plain(&deed));
        for line in told(out) {
            println!("{:19}{}", "", plain(&line));
        }
    }
}

fn told(out: &Outbox) -> Vec<String> {
    let mut events: Vec<_> = out.to_players.iter().map(|(_, event)| event).collect();
    // Both sides of a duel get each event.
    events.dedup();
    events.into_iter().flat_map(in_fight).chain(out.to_room.iter().filter_map(in_room)).collect()
}

fn in_fight(event: &PlayerEvent) -> Vec<String> {
    match event {
        PlayerEvent::BattleLog { entries, verdict, .. } => {
            let ending = (verdict.result != BattleResult::Ongoing).then(|| to_json(verdict));
            entries.iter().map(|entry| entry.message.clone()).chain(ending).collect()
        }
        PlayerEvent::DuelStart { duel_state } => {
            duel_state.battle_log.iter().map(|entry| entry.deed.message.clone()).collect()
        }
        PlayerEvent::DuelAction { action, .. } => {
            vec![format!("{} (HP {})", action.deed.message, action.target_hp_after)]
        }
        PlayerEvent::DuelEnd { result } => {
            vec![format!("{} wins: {}", result.winner_id, to_json(&result.reason))]
        }
        PlayerEvent::SkirmishKill { monster_id, .. } => vec![format!("monster {monster_id} falls")],
        PlayerEvent::SkirmishUpdate { skirmish, .. } => field(skirmish),
        _ => Vec::new(),
    }
}

fn field(
    SkirmishState { player, mana, monster_id, monsters, result, rewards, .. }: &SkirmishState,
) -> Vec<String> {
    let foes: Vec<i64> = monsters.iter().map(|monster| monster.hp).collect();
    let standing =
        format!("HP {}, mana {mana:.0}, at {}; {monster_id} HP {foes:?}", player.hp, to_json(&player.at));
    let ending = (*result != SkirmishResult::Ongoing)
        .then(|| format!(r#"{{"result":{},"rewards":{}}}"#, to_json(result), to_json(rewards)));
    [standing].into_iter().chain(ending).collect()
}

fn in_room(WordedRoomEvent { event, message }: &WordedRoomEvent) -> Option<String> {
    let is_play = !matches!(event, RoomEvent::RoomUpdated(_));
    is_play.then(|| message.clone().unwrap_or_else(|| to_json(event)))
}
