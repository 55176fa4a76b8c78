//! What the dice choose for the players: a round's initials, and the mission.

use madang_core::dice::Dice;

use super::GameContext;
use crate::{hangul::Syllable, settings::Chain};

/// Each is in hundreds of common words.
const MISSIONS: &str = "가고구기대도동리무부사상수시이자장전정지화";

impl GameContext<'_> {
    pub(super) fn draw_initials(&mut self) {
        if self.settings.chain == Chain::Initials {
            let drawable = self.lexicon.dictionary.drawable_initials();
            self.game.initials = another(drawable, self.game.initials, &mut self.game.dice);
        }
    }

    pub(super) fn draw_mission(&mut self) {
        if self.settings.mission {
            let drawable = MISSIONS.chars().filter_map(Syllable::new).collect();
            self.game.mission = another(drawable, self.game.mission, &mut self.game.dice);
        }
    }
}

/// The present one stays only if there is no other.
fn another<T: Copy + PartialEq>(mut all: Vec<T>, present: Option<T>, dice: &mut dyn Dice) -> Option<T> {
    all.retain(|&it| Some(it) != present);
    if all.is_empty() { present } else { Some(all[dice.index(all.len())]) }
}
