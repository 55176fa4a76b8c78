//! Making a character. `save_character` in SQL holds the same rules for the existing client.
//! On both routes, `madang.name_denial` has the last word on the name.

use std::ops::RangeInclusive;

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;

use madang_core::{
    refusal::ensure,
    time::{Iso, Millis},
};

use crate::{
    catalog::Catalog,
    player::{
        Player,
        account::CharacterDocument,
        character::{ChosenStats, CreatedCharacter, NewCharacter, Preset, Race},
        profile::Character,
        stamina, vitals,
    },
    refusal::Refusal,
    vocabulary::stats::{Stat, Stats},
};

pub const ATTRIBUTE_RANGE: RangeInclusive<i64> = 5..=20;
const AMBUSH_RANGE: RangeInclusive<i64> = 0..=20;
pub const POINT_BUDGET: i64 = 80;
const NAME_LENGTH: RangeInclusive<usize> = 1..=12;

impl Race {
    pub(crate) fn body_types(self) -> RangeInclusive<i64> {
        match self {
            Self::Human => 0..=3,
            Self::Elf => 4..=5,
            Self::Orc => 6..=7,
            Self::Dwarf => 8..=9,
            Self::Darkelf => 10..=11,
            Self::Goblin => 12..=13,
        }
    }

    pub(crate) fn bonuses(self) -> &'static [(Stat, i64)] {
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
    pub(crate) fn bonuses(self) -> &'static [(Stat, i64)] {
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
        Stats {
            str: str.get(),
            dex: dex.get(),
            con: con.get(),
            int: int.get(),
            wis: wis.get(),
            cha: cha.get(),
            lck: lck.get(),
        }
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

pub fn create_character(
    player: &mut Player,
    submitted: &NewCharacter,
    name_is_taken: bool,
    catalog: &Catalog,
    now: Millis,
) -> Result<CreatedCharacter, Refusal> {
    let name = tidy_name(&submitted.name);
    ensure(player.profile.character.is_none(), Refusal::CharacterExists)?;
    ensure(
        NAME_LENGTH.contains(&name.chars().count()) && name.chars().all(is_visible),
        Refusal::InvalidName,
    )?;
    ensure(submitted.race.body_types().contains(&submitted.body_type.get()), Refusal::InvalidBodyType)?;
    ensure(submitted.has_legal_stats(), Refusal::InvalidStats)?;
    ensure(!name_is_taken, Refusal::NameTaken)?;

    player.profile.character = Some(Character { name: name.clone(), stats: submitted.base_stats() });
    player.profile.current_hp = None;
    player.profile.current_mp = None;
    vitals::clamp(player, catalog);
    player.profile.stamina = stamina::max(player);
    player.profile.stamina_updated_at = Iso(now);
    let character = NewCharacter { name, ..submitted.clone() };
    let created = CreatedCharacter { character, is_main: true, created_at: Iso(now) };
    player.account.character = Some(CharacterDocument::of(&created));
    Ok(created)
}
