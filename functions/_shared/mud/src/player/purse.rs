//! Gold.

use madang_core::{bounded::INT_MAX, refusal::ensure};

use super::Player;
use crate::refusal::Refusal;

pub fn spend(player: &mut Player, cost: i64) -> Result<(), Refusal> {
    ensure(player.profile.gold >= cost, Refusal::NotEnoughGold)?;
    player.profile.gold -= cost;
    Ok(())
}

/// Returns the gold that fitted in the purse.
pub fn earn(player: &mut Player, gold: i64) -> i64 {
    let earned = gold.min(INT_MAX - player.profile.gold);
    player.profile.gold += earned;
    earned
}
