//! What a fight with a monster pays, or costs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{dice::Dice, time::Millis};

use crate::{
    catalog::{Catalog, Drop, Monster, Rarity},
    player::{
        Player, burden, faith,
        injury::{self, Injury},
        proficiency::ProficiencyGain,
        purse,
        sheet::Sheet,
    },
    vocabulary::{numbers::round, stats},
};

/// Far more than it takes to reach the cap on their cuts.
const MAX_INJURIES: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rewards {
    pub exp: i64,
    pub gold: i64,
    pub drops: Vec<Loot>,
    /// Drops that were too heavy to carry.
    pub lost_drops: Vec<Loot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proficiency_gain: Option<ProficiencyGain>,
    /// `martial` and `shield`, which gain beside another proficiency.
    pub other_proficiency_gains: Vec<ProficiencyGain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_up: Option<LevelUp>,
    pub karma_change: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Loot {
    pub item_id: String,
    pub quantity: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LevelUp {
    pub new_level: i64,
    pub levels_gained: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Defeat {
    pub respawn_map_id: String,
    pub injury: Option<Injury>,
}

pub fn experience_for(listed: i64, level_diff: i64) -> i64 {
    match level_diff {
        1.. => round(listed as f64 * (1.0 + level_diff as f64 * 0.1)),
        ..=-5 => round(listed as f64 * 0.5),
        _ => listed,
    }
}

/// How many fall; 0 for none.
pub fn roll_drop(drop: &Drop, rarity: Rarity, dice: &mut dyn Dice) -> i64 {
    let [least, most] = drop.quantity;
    if dice.chance(drop.chance.get() * rarity.drop_multiplier()) {
        dice.between(least.get(), most.get())
    } else {
        0
    }
}

/// A player's fight with one kind of monster, at one moment.
pub struct SpoilsContext<'a> {
    pub player: &'a mut Player,
    pub monster: &'a Monster,
    /// The monster's level less the player's, as the fight began.
    pub level_diff: i64,
    pub catalog: &'a Catalog,
    pub now: Millis,
    pub dice: &'a mut dyn Dice,
}

impl SpoilsContext<'_> {
    /// Pays experience, gold, karma and drops for one kill, and adds them to `rewards`.
    /// `percent` cuts the experience, the gold and the chance of each drop.
    pub fn pay_for_kill(&mut self, percent: Option<i64>, rewards: &mut Rewards) {
        let share = |whole: i64| percent.map_or(whole, |percent| round((whole * percent) as f64 / 100.0));
        let exp = share(experience_for(self.monster.rewards.exp.get(), self.level_diff));
        let profile = &mut self.player.profile;
        let (old_level, old_karma) = (profile.level, profile.karma);
        (profile.level, profile.experience) = stats::level_up(old_level, profile.experience + exp);
        let karma = faith::karma_for_kill(self.monster.alignment, self.monster.level.get());
        profile.karma = (old_karma + karma).clamp(-100, 100);

        rewards.exp += exp;
        rewards.karma_change += profile.karma - old_karma;
        if profile.level > old_level {
            let earlier = rewards.level_up.as_ref().map_or(0, |up| up.levels_gained);
            let levels_gained = earlier + profile.level - old_level;
            rewards.level_up = Some(LevelUp { new_level: profile.level, levels_gained });
        }
        rewards.gold += purse::earn(self.player, share(self.monster.rewards.gold.get()));

        for drop in &self.monster.drops {
            // A running fight keeps its monster, whose drop may since have left the catalog.
            let Some(item) = self.catalog.item(&drop.item_id) else { continue };
            let quantity = roll_drop(drop, item.rarity, self.dice);
            if quantity > 0 && percent.is_none_or(|percent| self.dice.percent(percent as f64)) {
                let carried =
                    burden::take_on(self.player, item, quantity, self.catalog, self.now, self.dice).is_ok();
                let pile = if carried { &mut rewards.drops } else { &mut rewards.lost_drops };
                pile.push(Loot { item_id: item.id.clone(), quantity });
            }
        }
    }

    /// Rolls for an injury and carries the player to their altar.
    pub fn suffer_defeat(&mut self, critical_blow: bool) -> Defeat {
        let max_hp = Sheet::of(self.player, self.catalog).max_hp;
        let severity = injury::roll(self.player.hp(), max_hp, self.level_diff, critical_blow, self.dice);
        let injury = severity.map(|severity| Injury::new(severity, &self.monster.name_ko, self.now));
        let respawn_map_id =
            faith::respawn_map(self.player.profile.religion.as_ref(), self.catalog).to_owned();
        let profile = &mut self.player.profile;
        if profile.injuries.len() < MAX_INJURIES {
            profile.injuries.extend(injury.as_ref().map(Injury::with_id));
        }
        profile.current_hp = Some(1);
        profile.current_map_id.clone_from(&respawn_map_id);
        Defeat { respawn_map_id, injury }
    }
}
