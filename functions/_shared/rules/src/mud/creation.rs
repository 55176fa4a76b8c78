//! Making a character. `save_character` in SQL holds the same rules for the existing client.

use std::{collections::BTreeMap, ops::RangeInclusive};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;

use super::{
    player::{Character, Player},
    stats::{Stat, Stats},
};
use crate::{
    catalog::Catalog,
    figure::Whole,
    refusal::{Refusal, ensure},
    time::{Iso, Millis},
};

pub const ATTRIBUTE_RANGE: RangeInclusive<i64> = 5..=20;
const AMBUSH_RANGE: RangeInclusive<i64> = 0..=20;
const POINT_BUDGET: i64 = 80;
const NAME_LENGTH: RangeInclusive<usize> = 1..=12;

type Points = Whole<-1000, 1000>;

/// The client's character document. Its stats include the race's and the preset's bonuses.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewCharacter {
    pub name: String,
    pub gender: Gender,
    pub race: Race,
    pub body_type: Points,
    #[serde(default)]
    pub preset: Option<Preset>,
    pub stats: ChosenStats,
    #[serde(default)]
    pub appearance: BTreeMap<String, Points>,
    #[serde(default)]
    pub colors: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChosenStats {
    pub str: Points,
    pub dex: Points,
    pub con: Points,
    pub int: Points,
    pub wis: Points,
    pub cha: Points,
    pub lck: Points,
    #[serde(default)]
    pub ambush_chance: Points,
    #[serde(default)]
    pub ambush_damage: Points,
}

/// A character as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CreatedCharacter {
    #[serde(flatten)]
    pub character: NewCharacter,
    is_main: bool,
    created_at: Iso,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    Male,
    Female,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Race {
    Human,
    Elf,
    Orc,
    Dwarf,
    Darkelf,
    Goblin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "CharacterPreset")]
pub enum Preset {
    Warrior,
    Mage,
    Priest,
    Thief,
    Archer,
    None,
}

impl Race {
    fn body_types(self) -> RangeInclusive<i64> {
        [0..=3, 4..=5, 6..=7, 8..=9, 10..=11, 12..=13][self as usize].clone()
    }

    fn bonuses(self) -> &'static [(Stat, i64)] {
        use Stat::*;
        match self {
            Self::Human => &[(Cha, 2)],
            Self::Elf => &[(Dex, 1), (Int, 1)],
            Self::Orc => &[(Str, 2), (Con, 1), (Cha, -1)],
            Self::Dwarf => &[(Con, 2), (Wis, 1), (Dex, -1)],
            Self::Darkelf => &[(Dex, 2), (Int, 1), (Cha, -1)],
            Self::Goblin => &[(Dex, 2), (Cha, -1)],
        }
    }
}

impl Preset {
    fn bonuses(self) -> &'static [(Stat, i64)] {
        use Stat::*;
        match self {
            Self::Warrior => &[(Str, 2), (Con, 1)],
            Self::Mage => &[(Int, 2), (Wis, 1)],
            Self::Priest => &[(Wis, 2), (Cha, 1)],
            Self::Thief => &[(Dex, 2), (Cha, 1)],
            Self::Archer => &[(Dex, 2), (Con, 1)],
            Self::None => &[],
        }
    }
}

/// What a race and a preset add to the points that the player chose.
pub fn bonuses(race: Race, preset: Preset) -> Stats {
    let all = || race.bonuses().iter().chain(preset.bonuses());
    Stats::from_fn(|stat| all().filter(|(given, _)| *given == stat).map(|(_, points)| points).sum())
}

/// A name as it is stored and compared.
pub fn tidy_name(name: &str) -> String {
    name.trim().nfc().collect()
}

/// Characters that draw nothing would let two names look the same.
pub(super) fn is_visible(c: char) -> bool {
    let blank = matches!(c, '\u{AD}' | '\u{115F}' | '\u{1160}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{206F}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}');
    !(blank || c.is_whitespace() || c.is_control())
}

impl NewCharacter {
    fn base_stats(&self) -> Stats {
        let ChosenStats { str, dex, con, int, wis, cha, lck, .. } = self.stats;
        Stats::from_fn(|stat| [str, dex, con, int, wis, cha, lck][stat as usize].get())
    }

    fn has_legal_stats(&self) -> bool {
        let (base, bonus) = (self.base_stats(), bonuses(self.race, self.preset.unwrap_or(Preset::None)));
        let attributes = || Stat::VARIANTS.iter().map(|&stat| base[stat] - bonus[stat]);
        let ambush = [self.stats.ambush_chance.get(), self.stats.ambush_damage.get()];
        attributes().all(|points| ATTRIBUTE_RANGE.contains(&points))
            && ambush.iter().all(|points| AMBUSH_RANGE.contains(points))
            && attributes().chain(ambush).sum::<i64>() <= POINT_BUDGET
    }
}

impl Player {
    pub fn create_character(
        &mut self,
        submitted: &NewCharacter,
        name_is_taken: bool,
        catalog: &Catalog,
        now: Millis,
    ) -> Result<CreatedCharacter, Refusal> {
        let name = tidy_name(&submitted.name);
        ensure(self.profile.character.is_none(), Refusal::CharacterExists)?;
        ensure(
            NAME_LENGTH.contains(&name.chars().count()) && name.chars().all(is_visible),
            Refusal::InvalidName,
        )?;
        ensure(submitted.race.body_types().contains(&submitted.body_type.get()), Refusal::InvalidBodyType)?;
        ensure(submitted.has_legal_stats(), Refusal::InvalidStats)?;
        ensure(!name_is_taken, Refusal::NameTaken)?;

        self.profile.character = Some(Character { name: name.clone(), stats: submitted.base_stats() });
        (self.profile.current_hp, self.profile.current_mp) = (None, None);
        self.clamp_vitals(catalog);
        (self.profile.stamina, self.profile.stamina_updated_at) = (self.max_stamina(), Iso(now));
        let character = NewCharacter { name, ..submitted.clone() };
        Ok(CreatedCharacter { character, is_main: true, created_at: Iso(now) })
    }
}
