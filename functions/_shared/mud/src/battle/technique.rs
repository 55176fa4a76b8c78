//! Basic attacks and skills.

use madang_core::refusal::ensure;

use super::{
    log::{Line, StruckWith},
    round::Round,
};
use crate::{
    catalog::Skill,
    combat::{status::Status, strike::Blow},
    player::{requirements, sheet::Sheet, stamina},
    refusal::Refusal,
    vocabulary::{
        attack_type::Weapon,
        numbers::percent_of,
        status::{Modifier, StatusKind},
    },
};

const WEAPON_POISON_ROUNDS: i64 = 4;

/// Skill and spell ids may be the same.
fn cooldown_key(skill: &Skill) -> String {
    format!("skill:{}", skill.id)
}

impl<'a> Round<'a, '_> {
    pub(super) fn basic_attack(&mut self) {
        let (strike_context, _) = self.strike_context();
        let (held, speed) = (strike_context.sheet.held, strike_context.speed());
        let mut landed = self.swing(&Blow::basic(held), None);
        if !self.is_decided() && speed > 0.0 && self.context.dice.percent(speed) {
            landed |= self.swing(&Blow::basic(held), None);
        }
        if landed {
            self.poison_by_weapon();
        }
    }

    pub(super) fn pay_for_skill(&mut self, id: &str) -> Result<&'a Skill, Refusal> {
        let skill = self.context.catalog.skill(id).ok_or(Refusal::UnknownSkill)?;
        ensure(!skill.is_passive(), Refusal::PassiveSkill)?;
        let sheet = Sheet::of(self.context.player, self.context.catalog);
        ensure(skill.category.works_with(sheet.held), Refusal::WrongWeapon)?;
        ensure(requirements::has_learned(self.context.player, skill, &sheet), Refusal::RequirementsNotMet)?;
        ensure(!self.battle.cooldowns.contains_key(&cooldown_key(skill)), Refusal::OnCooldown)?;
        stamina::spend(self.context.player, skill.sp_cost.get())?;
        Ok(skill)
    }

    pub(super) fn use_skill(&mut self, skill: &Skill) {
        let sheet = Sheet::of(self.context.player, self.context.catalog);
        self.new_cooldown = Some((cooldown_key(skill), skill.cooldown.get()));
        let landed = match skill.base_damage {
            Some(base) => self.skill_attack(
                skill,
                base.get(),
                skill.category.proficiency(sheet.held).unwrap_or(sheet.held),
            ),
            None => {
                self.log(Line::Used { name: skill.name_ko.clone() });
                true
            }
        };
        if let Some(percent) = skill.heal_percent {
            self.outcome.heal = Some(self.heal(percent_of(sheet.max_hp, percent.get())));
        }
        if landed
            && !self.is_decided()
            && skill.status_chance.is_none_or(|it| self.context.dice.percent(it.get()))
        {
            self.new_statuses.extend(Status::of_skill(skill));
        }
    }

    /// Returns whether it landed.
    fn skill_attack(&mut self, skill: &Skill, base: i64, weapon: Weapon) -> bool {
        let penetration = skill.armor_penetration.unwrap_or_default().get();
        if !self.swing(&Blow { weapon, base, penetration, conditional: self.conditional(skill) }, Some(skill))
        {
            return false;
        }
        if !self.is_decided()
            && skill.instant_kill_chance.is_some_and(|it| self.context.dice.chance(it.get()))
        {
            self.slay(weapon.into());
        }
        self.poison_by_weapon();
        true
    }

    fn conditional(&self, skill: &Skill) -> f64 {
        let battle = &self.battle;
        let is_below = |share: f64| battle.monster_hp as f64 <= battle.monster.stats.hp.real() * share;
        let multipliers = [
            skill.damage_multiplier,
            skill
                .execute_multiplier
                .filter(|_| skill.execute_threshold.is_some_and(|share| is_below(share.get()))),
            skill.first_strike_multiplier.filter(|_| battle.round == 1),
            skill.bonus_vs_type.as_ref().filter(|it| battle.monster.is_a(&it.kind)).map(|it| it.multiplier),
        ];
        multipliers.into_iter().flatten().map(|multiplier| multiplier.get()).product()
    }

    /// One hit resolution and the strikes that it lets through. Returns whether it landed.
    fn swing(&mut self, blow: &Blow, skill: Option<&Skill>) -> bool {
        let with =
            skill.map_or(StruckWith::Weapon(blow.weapon), |skill| StruckWith::Named(skill.name_ko.clone()));
        let crit_bonus = skill.and_then(|skill| skill.crit_bonus).unwrap_or_default().get();
        let (strike_context, dice) = self.strike_context();
        let hit = strike_context.physical_odds(crit_bonus).resolve(dice);
        if !hit.result.lands() {
            self.strike(with, blow.weapon.into(), hit.result, 0);
            return false;
        }
        let strikes =
            skill.and_then(|skill| skill.hit_count).map_or(1, |[a, b]| dice.between(a.get(), b.get()));
        for _ in 0..strikes {
            if self.is_decided() {
                break;
            }
            let (strike_context, dice) = self.strike_context();
            let damage = strike_context.physical_damage(blow, hit, dice);
            self.strike(with.clone(), blow.weapon.into(), hit.result, damage);
        }
        true
    }

    fn poison_by_weapon(&mut self) {
        let poison = self.battle.player_statuses.sum(Modifier::WeaponPoison) as i64;
        if poison > 0 {
            self.new_statuses.push(Status::new(StatusKind::Poison, poison, WEAPON_POISON_ROUNDS));
        }
    }
}
