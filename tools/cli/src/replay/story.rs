//! A replayed match as text: each command, then what the players were told.

use std::collections::BTreeMap;

use madang_rules::{json::to_json, replay::Replay, time::Iso};

use crate::terminal::plain;

pub fn print(replay: &Replay) {
    let Some(first) = replay.steps.first() else { return };
    let names: BTreeMap<_, _> = replay.players.iter().map(|(id, name)| (*id, name.as_str())).collect();

    println!("Started {}", to_json(&Iso(first.at)).trim_matches('"'));
    for (id, name) in &names {
        println!("Player {} ({id})", plain(name));
    }
    for (step, number) in replay.steps.iter().zip(1..) {
        let caller = step.caller.and_then(|id| names.get(&id)).unwrap_or(&"someone else");
        let deed = step.command.as_ref().map_or("time passes".to_owned(), |command| {
            format!("{caller}: {} {}", command.function, command.body)
        });
        println!("{number:>4} {:>8.1} s  {}", (step.at - first.at) as f64 / 1000.0, plain(&deed));
        for line in &step.announced.story {
            println!("{:19}{}", "", plain(line));
        }
    }
}
