//! A player as the client's tables hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    account::Account,
    faith::Faith,
    injury::{self, Injury},
    inventory::Stack,
    lenient,
    proficiency::{Mastery, Proficiencies, SpellPractice},
    stats::{self, Stats},
};
use crate::{
    catalog::{Catalog, CrystalTier, Spell},
    figure::INT_MAX,
    id::PlayerId,
    refusal::{Refusal, ensure},
    time::Iso,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub profile: Profile,
    /// Oldest first.
    pub inventory: Vec<Stack>,
    pub proficiencies: Proficiencies,
    pub spells: BTreeMap<String, SpellPractice>,
    /// Left out of a match's record, since no rule reads it.
    #[serde(default, skip_serializing)]
    pub account: Account,
}

/// The columns of `profiles` that the rules use, under their own names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub character: Option<Character>,
    pub level: i64,
    pub experience: i64,
    pub gold: i64,
    pub stamina: i64,
    #[serde(deserialize_with = "lenient::or_default")]
    pub stamina_updated_at: Iso,
    /// `None` is full. Settling puts a number here.
    pub current_hp: Option<i64>,
    pub current_mp: Option<i64>,
    pub current_map_id: String,
    #[serde(deserialize_with = "injury::read_all")]
    pub injuries: Vec<Injury>,
    #[serde(deserialize_with = "lenient::or_default")]
    pub religion: Option<Faith>,
    pub karma: i64,
    pub whisper_charges: i64,
    #[serde(deserialize_with = "lenient::or_default")]
    pub crystal_tier: Option<CrystalTier>,
    /// `None` while a battle or a skirmish stops the rest clock.
    pub rest_since: Option<Iso>,
    /// Rest earned before a direct change of map. SQL cannot turn it into HP: gear is in the catalog.
    pub rest_minutes: i64,
    /// By spell id, for spells with a daily limit.
    pub daily_casts: BTreeMap<String, DailyCasts>,
}

/// What the rules need of the client's character document.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Character {
    #[serde(deserialize_with = "lenient::or_default")]
    pub name: String,
    pub stats: Stats,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DailyCasts {
    pub day: i64,
    pub count: i64,
}

impl Player {
    pub fn name(&self) -> &str {
        self.profile.character.as_ref().map_or("", |character| &character.name)
    }

    pub fn base_stats(&self) -> Stats {
        self.profile.character.as_ref().map(|character| character.stats).unwrap_or_default()
    }

    pub fn hp(&self) -> i64 {
        self.profile.current_hp.unwrap_or_default()
    }

    pub fn mp(&self) -> i64 {
        self.profile.current_mp.unwrap_or_default()
    }

    pub fn max_stamina(&self) -> i64 {
        stats::max_stamina(self.base_stats().con)
    }

    pub fn mastery(&self, spell_id: &str) -> Mastery {
        Mastery::of(self.spells.get(spell_id).map_or(0, |practice| practice.experience))
    }

    pub fn spell_cost(&self, spell: &Spell) -> i64 {
        self.mastery(&spell.id).mp_cost(spell.mp_cost.get())
    }

    /// Holds HP and MP within their limits, after either may have fallen.
    pub fn clamp_vitals(&mut self, catalog: &Catalog) {
        let sheet = self.sheet(catalog);
        let (hp_limit, mp_limit) = (sheet.recoverable_hp, sheet.max_mp);
        self.profile.current_hp = Some(self.profile.current_hp.map_or(hp_limit, |hp| hp.clamp(0, hp_limit)));
        self.profile.current_mp = Some(self.profile.current_mp.map_or(mp_limit, |mp| mp.clamp(0, mp_limit)));
    }

    /// Returns the HP gained.
    pub fn heal(&mut self, points: i64, catalog: &Catalog) -> i64 {
        let before = self.hp();
        self.profile.current_hp = Some(before + points);
        self.clamp_vitals(catalog);
        self.hp() - before
    }

    /// Returns the MP gained.
    pub fn restore_mp(&mut self, points: i64, catalog: &Catalog) -> i64 {
        let before = self.mp();
        self.profile.current_mp = Some(before + points);
        self.clamp_vitals(catalog);
        self.mp() - before
    }

    pub fn lose_hp(&mut self, points: i64) {
        self.profile.current_hp = Some((self.hp() - points).max(0));
    }

    pub fn spend_mp(&mut self, cost: i64) -> Result<(), Refusal> {
        ensure(self.mp() >= cost, Refusal::NotEnoughMp)?;
        self.profile.current_mp = Some(self.mp() - cost);
        Ok(())
    }

    pub fn spend_stamina(&mut self, cost: i64) -> Result<(), Refusal> {
        ensure(self.profile.stamina >= cost, Refusal::NotEnoughStamina)?;
        self.profile.stamina -= cost;
        Ok(())
    }

    pub fn spend_gold(&mut self, cost: i64) -> Result<(), Refusal> {
        ensure(self.profile.gold >= cost, Refusal::NotEnoughGold)?;
        self.profile.gold -= cost;
        Ok(())
    }

    /// Returns the gold that fitted in the purse.
    pub fn earn_gold(&mut self, gold: i64) -> i64 {
        let earned = gold.min(INT_MAX - self.profile.gold);
        self.profile.gold += earned;
        earned
    }
}
