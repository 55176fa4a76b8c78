//! Each computer level against the one below, on the real words.

use madang_rules::{
    dice::{Seed, SeededDice},
    id::{PlayerId, Uuid},
    time::Millis,
    word::{
        computer::{ComputerLevel, Situation},
        game::{Game, Terms},
        member::Member,
        play::GameContext,
        settings::{Preset, Settings},
    },
};
use strum::VariantArray;

use crate::lexicon;

const GAMES: u8 = 200;

/// The two play as humans, since a game ends when only computers are left. Returns whether the second won.
fn second_wins(levels: [ComputerLevel; 2], settings: &Settings, seed: u8) -> bool {
    let ids = [0, 1].map(|number| PlayerId(Uuid::from_u128(number)));
    let members =
        ids.map(|id| Member { id, name: String::new(), computer: None, ready: true, last_seen: Millis(0) });
    let mut game =
        Game::new(&members, settings, Terms::default(), Millis(0), SeededDice::new(Seed([seed; 32])));
    let mut dice = SeededDice::new(Seed([!seed; 32]));
    let mut context =
        GameContext { game: &mut game, settings, lexicon: lexicon(), events: &mut Vec::new(), result: None };
    context.begin();
    loop {
        if let Some(result) = &context.result {
            return result.winners == [ids[1]];
        }
        let game = &*context.game;
        let level = levels[usize::from(game.mover().id == ids[1])];
        let situation = Situation { turns_taken: game.mover().turns, mission: game.mission };
        let choice = level.choose(&context.judge(), situation, &mut dice);
        assert!(choice.is_some() || game.turn_no > 1, "{level:?} failed to open game {seed}");
        let at = if choice.is_some() {
            game.turn_started_at + level.draw_delay_ms(&mut dice)
        } else {
            game.deadline + 1
        };
        if let (false, Some(entry)) = (context.settle_next(at), choice) {
            context.submit(&entry.word.to_string(), at).unwrap();
        }
    }
}

fn assert_each_level_beats_the_one_below(preset: Preset) {
    let settings = Settings::from(preset);
    let wins = ComputerLevel::VARIANTS.windows(2).map(|pair| {
        (0..GAMES).filter(|&seed| second_wins([pair[0], pair[1]], &settings, seed)).count() * 100
            / usize::from(GAMES)
    });
    let percentages: Vec<_> = wins.collect();
    println!("{preset:?}: {percentages:?}");
    assert!(percentages.iter().all(|&percent| percent >= 65), "{preset:?}: {percentages:?}");
}

#[test]
fn in_the_plain_chain() {
    [Preset::Default, Preset::Classic].into_iter().for_each(assert_each_level_beats_the_one_below);
}

#[test]
fn in_each_mode() {
    let presets = [Preset::ThreeSyllables, Preset::FirstSyllable, Preset::Initials, Preset::Mission];
    presets.into_iter().for_each(assert_each_level_beats_the_one_below);
}
