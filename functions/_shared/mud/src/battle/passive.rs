//! Passive skills, which strike back when a monster's attack hurts.

use madang_core::dice::Dice;

use super::{log::Line, round::Round};
use crate::{
    catalog::{PassiveEffect, PassiveKind, PassiveTrigger},
    player::{requirements, sheet::Sheet},
};

/// What a monster's attack follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Opening,
    BasicAttack,
    OtherMove,
}

impl PassiveTrigger {
    fn fires_on(self, occasion: Occasion) -> bool {
        self == Self::OnEveryHit || occasion == Occasion::OtherMove
    }
}

impl PassiveEffect {
    /// The damage that it returns for a hit of `taken`: 0 if its chance fails.
    fn roll(&self, taken: i64, dice: &mut dyn Dice) -> i64 {
        let chance = self.chance.map_or(100.0, |chance| chance.get());
        if chance < 100.0 && !dice.percent(chance) {
            return 0;
        }
        match self.kind {
            PassiveKind::DamageReflect => taken * self.value.get() / 100,
            PassiveKind::Thorns => self.value.get(),
        }
    }
}

impl Round<'_, '_> {
    /// `taken` is the hit before any shield absorbed it.
    pub(super) fn strike_back(&mut self, taken: i64, sheet: &Sheet) {
        for skill in self.context.catalog.skills.all() {
            let Some((trigger, effect)) = skill.passive_trigger.zip(skill.passive_effect.as_ref()) else {
                continue;
            };
            let fires = trigger.fires_on(self.occasion)
                && requirements::has_learned(self.context.player, skill, sheet);
            if self.is_decided() || !fires {
                continue;
            }
            let damage = effect.roll(taken, self.context.dice);
            if damage > 0 {
                self.battle.log.push_passive(
                    self.battle.round,
                    self.context.now,
                    Line::Reflected(damage),
                    &skill.name_ko,
                );
                self.hurt_monster(damage);
            }
        }
    }
}
