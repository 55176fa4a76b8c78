//! Spells.

use madang_core::refusal::ensure;

use super::{
    log::{Line, StruckWith},
    round::Round,
};
use crate::{
    catalog::{Instant, Spell, SpellKind},
    combat::{status::Status, strike::Bolt},
    player::{
        faith::{self, Faith},
        profile::DailyCasts,
        requirements,
        sheet::Sheet,
        vitals,
    },
    refusal::Refusal,
    vocabulary::{
        numbers::{Percent, floor},
        status::StatusKind,
    },
};

impl<'a> Round<'a, '_> {
    pub(super) fn pay_for_spell(&mut self, id: &str) -> Result<&'a Spell, Refusal> {
        let spell = self.context.catalog.spell(id).ok_or(Refusal::UnknownSpell)?;
        let (battle, player) = (&self.battle, &mut self.context.player);
        ensure(requirements::can_cast(player, spell), Refusal::RequirementsNotMet)?;
        ensure(!battle.player_statuses.has(StatusKind::Silence), Refusal::Silenced)?;
        ensure(!battle.cooldowns.contains_key(id), Refusal::OnCooldown)?;
        if spell.effect.is(Instant::InstantKillEvil) {
            let outclassed = battle.level_diff <= -spell.effect.level_diff_required.unwrap_or_default().get();
            ensure(
                outclassed && (battle.monster.is_a("undead") || battle.monster.is_a("demon")),
                Refusal::InvalidTarget,
            )?;
        }
        let day = self.context.now.korean_day();
        let cast_today =
            player.profile.daily_casts.get(id).filter(|casts| casts.day == day).map_or(0, |it| it.count);
        ensure(spell.effect.daily_limit.is_none_or(|limit| cast_today < limit.get()), Refusal::DailyLimit)?;

        let cost = player.spells.mp_cost(spell);
        vitals::spend_mp(player, cost)?;
        if spell.effect.daily_limit.is_some() {
            player.profile.daily_casts.insert(spell.id.clone(), DailyCasts { day, count: cast_today + 1 });
        }
        Ok(spell)
    }

    pub(super) fn cast(&mut self, spell: &Spell) {
        let mastery = self.context.player.spells.mastery(&spell.id);
        self.new_cooldown = Some((spell.id.clone(), mastery.cooldown(spell.cooldown.get())));
        let landed = if spell.strikes() {
            self.magic_strike(spell, mastery.base_damage(spell.base_damage.get()))
        } else {
            self.log(Line::Used { name: spell.name_ko.clone() });
            true
        };
        if landed {
            self.work_instant_effects(spell);
            self.leave_status(spell);
        }
        if let Some(recoil) = spell.effect.self_damage {
            let damage = recoil.get().min(self.context.player.hp() - 1);
            vitals::lose_hp(self.context.player, damage);
            self.log(Line::Recoiled(damage));
        }
        if spell.kind == SpellKind::Heal || spell.effect.heal_percent_per_turn.is_some() {
            let faith = self.context.player.profile.religion.as_mut();
            self.outcome.piety_change = faith.map_or(0, Faith::answer_for_healing);
        }

        self.outcome.spell_experience = self.context.player.spells.practise(&spell.id, self.context.now);
    }

    /// Returns whether it landed.
    fn magic_strike(&mut self, spell: &Spell, base: i64) -> bool {
        let (strike_context, dice) = self.strike_context();
        let effect = &spell.effect;
        let bane = [("undead", effect.bonus_vs_undead), ("demon", effect.bonus_vs_demon)]
            .into_iter()
            .find_map(|(kind, bonus)| bonus.filter(|_| strike_context.monster.is_a(kind)));
        let bolt = Bolt {
            element: spell.element,
            base,
            pierces: effect.ignore_defense || effect.ignore_wisdom,
            conditional: 1.0 + bane.unwrap_or_default().get(),
        };
        let hit = strike_context.magic_odds().resolve(dice);
        let damage = if hit.result.lands() { strike_context.magic_damage(&bolt, hit, dice) } else { 0 };
        self.strike(StruckWith::Named(spell.name_ko.clone()), spell.element.into(), hit.result, damage);
        hit.result.lands()
    }

    fn healing(&self, spell: &Spell, percent: Percent) -> i64 {
        let player = &self.context.player;
        let max_hp = Sheet::of(player, self.context.catalog).max_hp;
        faith::healing(
            max_hp,
            percent.get(),
            player.spells.mastery(&spell.id),
            player.profile.religion.as_ref(),
        )
    }

    fn work_instant_effects(&mut self, spell: &Spell) {
        let (effect, attack_type) = (&spell.effect, spell.element.into());
        if let Some(percent) = effect.heal_percent {
            self.outcome.heal = Some(self.heal(self.healing(spell, percent)));
        }
        if let Some(share) = effect.amount {
            self.outcome.heal = Some(self.heal(floor(self.outcome.damage.unwrap_or(0) as f64 * share.get())));
        }
        if effect.remove_debuffs || effect.is(Instant::Cleanse) {
            self.battle.player_statuses.remove_if(|kind| !kind.is_buff());
            self.log(Line::Cleansed);
        }
        self.battle.death_save |= effect.is(Instant::DeathSave);
        if !self.is_decided() && (effect.is(Instant::InstantKill) || effect.is(Instant::InstantKillEvil)) {
            if self.passes_chance(spell) {
                self.slay(attack_type);
            } else {
                let damage = effect.fail_damage.unwrap_or_default().get();
                self.log(Line::FailedToSlay(damage));
                self.deal(damage, attack_type);
            }
        }
    }

    fn leave_status(&mut self, spell: &Spell) {
        let regen = spell.effect.heal_percent_per_turn.map(|percent| self.healing(spell, percent));
        if let Some(status) = Status::of_spell(&spell.effect, regen)
            && !self.is_decided()
            && self.passes_chance(spell)
        {
            self.new_statuses.push(status);
        }
    }

    fn passes_chance(&mut self, spell: &Spell) -> bool {
        spell.effect.chance.is_none_or(|chance| self.context.dice.chance(chance.get()))
    }
}
