//! Buffs and debuffs. A status is a name and a few modifiers; mechanics only ever sum the modifiers,
//! so a skill's status and a spell's work alike.

use serde::{Deserialize, Serialize};

use crate::{
    catalog::{EffectKind, Skill, SpellEffect},
    vocabulary::{
        numbers::{Amount, Fraction, Multiplier, Rounds},
        status::{Modifier, StatusKind},
    },
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub kind: StatusKind,
    /// For a `shield`, what it can still absorb.
    pub value: i64,
    pub duration: i64,
    pub stacks: i64,
    modifiers: Vec<(Modifier, f64)>,
}

impl Status {
    pub fn new(kind: StatusKind, value: i64, duration: i64) -> Self {
        let mut modifiers = kind.modifiers(value as f64);
        modifiers.retain(|(_, amount)| *amount != 0.0);
        Self { kind, value, duration, stacks: 1, modifiers }
    }

    pub fn of_skill(skill: &Skill) -> Vec<Self> {
        let Some(kind) = skill.status_effect else {
            let alone = [
                (StatusKind::BlockNext, skill.block_bonus),
                (StatusKind::DodgeNext, skill.dodge_bonus),
                (StatusKind::DamageReduction, skill.damage_reduction),
            ];
            return alone
                .into_iter()
                .filter_map(|(kind, value)| Some(Self::new(kind, value?.get(), 1)))
                .collect();
        };
        let value = skill.status_value.or(skill.block_bonus).or(skill.dodge_bonus).or(skill.damage_reduction);
        vec![Self::new(kind, value.unwrap_or_default().get(), skill.status_duration.map_or(1, Rounds::get))]
    }

    /// `regen` is the HP a round that the caster's healing formula gave.
    pub fn of_spell(effect: &SpellEffect, regen: Option<i64>) -> Option<Self> {
        let (Some(EffectKind::Status(kind)), Some(duration)) = (effect.kind, effect.duration) else {
            return None;
        };
        // Rounded, so that 0.07 counts as 7 and not as 7.000000000000001.
        let percent = |fraction: f64| (fraction * 1e6).round() / 1e4;
        let plus = |fraction: Option<Fraction>| fraction.map(|it| percent(it.get()));
        let minus = |fraction: Option<Fraction>| fraction.map(|it| -percent(it.get()));
        let bonus = |fraction: Option<Multiplier>| fraction.map(|it| percent(it.get()));
        let fields = [
            (Modifier::Tick, effect.damage_per_turn.map(Amount::real)),
            (Modifier::Regen, regen.map(|hp| hp as f64)),
            (Modifier::Speed, minus(effect.speed_reduction)),
            (Modifier::Attack, minus(effect.attack_reduction)),
            (Modifier::Defense, bonus(effect.defense_bonus)),
            (Modifier::Taken, bonus(effect.damage_bonus)),
            (Modifier::Taken, minus(effect.damage_reduction)),
            (Modifier::PhysicalResist, plus(effect.physical_resist)),
            (Modifier::IceResist, plus(effect.ice_resist)),
            (Modifier::FireResist, plus(effect.fire_resist)),
            (Modifier::DarkResist, plus(effect.dark_resist)),
            (Modifier::LightningDealt, bonus(effect.lightning_bonus)),
            (Modifier::Reflect, effect.reflect_damage.map(Amount::real)),
            (Modifier::NoDodge, effect.no_dodge.then_some(1.0)),
            (Modifier::NoFlee, effect.no_flee.then_some(1.0)),
        ];
        let given: Vec<_> =
            fields.into_iter().filter_map(|(modifier, amount)| Some((modifier, amount?))).collect();
        let mut status = Self::new(kind, 0, duration.get());
        status.value = given.first().map_or(0, |(_, amount)| amount.abs() as i64);
        status.modifiers.extend(given);
        Some(status)
    }

    pub fn amount(&self, wanted: Modifier) -> f64 {
        let matching = self.modifiers.iter().filter(|(modifier, _)| *modifier == wanted);
        let stacks = if matches!(wanted, Modifier::Tick | Modifier::Regen) { self.stacks } else { 1 };
        matching.map(|(_, amount)| amount * stacks as f64).sum()
    }
}

/// Everything on one fighter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Statuses(Vec<Status>);

impl Statuses {
    pub fn all(&self) -> &[Status] {
        &self.0
    }

    pub fn has(&self, kind: StatusKind) -> bool {
        self.0.iter().any(|status| status.kind == kind)
    }

    pub fn is_disabled(&self) -> bool {
        self.0.iter().any(|status| status.kind.disables())
    }

    pub fn sum(&self, modifier: Modifier) -> f64 {
        self.0.iter().map(|status| status.amount(modifier)).sum()
    }

    /// A status that is already there keeps its value and takes the longer duration.
    pub fn apply(&mut self, new: Status) {
        match self.0.iter_mut().find(|status| status.kind == new.kind) {
            Some(old) => {
                old.duration = old.duration.max(new.duration);
                old.stacks = (old.stacks + 1).min(new.kind.max_stacks());
            }
            None => self.0.push(new),
        }
    }

    pub fn remove_if(&mut self, unwanted: impl Fn(StatusKind) -> bool) {
        self.0.retain(|status| !unwanted(status.kind));
    }

    pub fn count_down(&mut self) {
        self.0.retain_mut(|status| {
            status.duration -= 1;
            status.duration > 0
        });
    }

    /// What is left of a strike after `invincible` and `shield`.
    pub fn absorb(&mut self, mut damage: i64) -> i64 {
        if self.has(StatusKind::Invincible) {
            return 0;
        }
        self.0.retain_mut(|status| {
            if status.kind == StatusKind::Shield {
                let absorbed = damage.min(status.value);
                damage -= absorbed;
                status.value -= absorbed;
            }
            status.kind != StatusKind::Shield || status.value > 0
        });
        damage
    }
}
