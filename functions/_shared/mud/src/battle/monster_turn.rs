//! What a monster does with its turn, and what answers it.

use super::{
    log::{Line, Side, StruckWith},
    round::Round,
};
use crate::{
    catalog::{Ability, AbilityStatus},
    combat::{hit::HitResult, stance::Stance, status::Status, strike::Blow},
    player::sheet::Sheet,
    vocabulary::{
        numbers::{floor, percent_of},
        status::{Modifier, StatusKind},
    },
};

impl Round<'_, '_> {
    pub(super) fn monster_turn(&mut self) {
        let announced = self.battle.announced_ability().cloned();
        self.battle.announced = None;
        self.battle.monster_lost_turn = self.battle.monster_statuses.is_disabled();
        if self.battle.monster_lost_turn {
            self.log(Line::LostTurn(Side::Monster));
            if let Some(ability) = announced {
                self.log(Line::MonsterInterrupted { name: ability.name_ko });
            }
        } else if let Some(ability) = announced {
            // Its cooldown runs from the next turn, as any other's does.
            return self.use_ability(&ability);
        } else if let Some(ability) = self.choose_ability() {
            self.count_down_abilities();
            return self.begin_ability(&ability);
        } else if self.battle.monster.ever_attacks() {
            self.monster_attacks(None);
        }
        self.count_down_abilities();
    }

    /// It rolls only for those that it could use, so a monster that has none rolls nothing.
    fn choose_ability(&mut self) -> Option<Ability> {
        let (battle, on_monster) = (&self.battle, &self.battle.monster_statuses);
        // A helpless player could answer no warning, and could be kept helpless for ever.
        if self.is_lost || on_monster.has(StatusKind::Taunt) || !battle.monster.ever_attacks() {
            return None;
        }
        let hp_share = battle.monster_hp as f64 / battle.monster.stats.hp.real();
        let mut usable = battle.monster.abilities.iter().filter(|ability| {
            !(battle.monster_cooldowns.contains_key(&ability.id)
                || ability.below_hp.is_some_and(|share| hp_share > share.get())
                || (ability.is_magic() && on_monster.has(StatusKind::Silence)))
        });
        usable.find(|ability| self.context.dice.chance(ability.chance.get())).cloned()
    }

    fn count_down_abilities(&mut self) {
        self.battle.monster_cooldowns.retain(|_, rounds| {
            *rounds -= 1;
            *rounds > 0
        });
    }

    fn begin_ability(&mut self, ability: &Ability) {
        self.battle
            .monster_cooldowns
            .extend(ability.cooldown.map(|rounds| (ability.id.clone(), rounds.get())));
        if ability.announced {
            self.battle.announced = Some(ability.id.clone());
            self.log(Line::MonsterAnnounced { name: ability.name_ko.clone() });
        } else {
            self.use_ability(ability);
        }
    }

    fn use_ability(&mut self, ability: &Ability) {
        self.log(Line::MonsterUsed { name: ability.name_ko.clone() });
        let is_deflected = ability.ranged && self.battle.player_statuses.has(StatusKind::ReflectRanged);
        let reaches_player = match ability.power {
            Some(_) if is_deflected => {
                self.deflect(ability);
                false
            }
            Some(_) => self.monster_attacks(Some(ability)),
            None => !is_deflected,
        };
        if self.is_decided() {
            return;
        }
        if let Some(percent) = ability.heal_percent {
            self.heal_monster(percent.get());
        }
        let is_braced = ability.announced && self.battle.stance == Some(Stance::Guard);
        if let Some(status) =
            ability.status.as_ref().filter(|it| it.kind.is_buff() || (reaches_player && !is_braced))
        {
            self.leave_ability_status(status);
        }
    }

    fn deflect(&mut self, ability: &Ability) {
        let (strike_context, dice) = self.strike_context();
        let damage = strike_context.deflected_damage(ability, dice);
        self.log(Line::Deflected(damage));
        self.hurt_monster(damage);
    }

    fn heal_monster(&mut self, percent: f64) {
        let kept = (1.0 - self.battle.monster_statuses.sum(Modifier::HealingCut) / 100.0).max(0.0);
        let max_hp = self.battle.monster.stats.hp.get();
        let healed = percent_of(max_hp, percent * kept).min(max_hp - self.battle.monster_hp);
        self.battle.monster_hp += healed;
        self.log(Line::MonsterHealed(healed));
    }

    fn leave_ability_status(&mut self, &AbilityStatus { kind, value, duration, chance }: &AbilityStatus) {
        if chance.is_some_and(|chance| !self.context.dice.chance(chance.get())) {
            return;
        }
        let status = Status::new(kind, value.unwrap_or_default().get(), duration.get());
        if kind.is_buff() {
            self.log(Line::MonsterGained(kind));
            self.battle.monster_statuses.apply(status);
        } else {
            self.log(Line::Suffered(kind));
            self.battle.player_statuses.apply(status);
        }
    }

    /// Its plain attack, or an ability's. Returns whether it hurt the player.
    pub(super) fn monster_attacks(&mut self, ability: Option<&Ability>) -> bool {
        let stance = self.battle.stance;
        let (strike_context, dice) = self.strike_context();
        let ((result, taken), sheet) =
            (strike_context.monster_attack(ability, stance, dice), strike_context.sheet);
        let damage = self.battle.player_statuses.absorb(taken);
        self.log(Line::WasStruck { result, damage });
        self.battle.blocked_with_shield |= result == HitResult::Blocked && sheet.has_shield;
        self.hurt_player(damage);
        self.critical_blow = result == HitResult::Critical && self.context.player.hp() == 0;

        // What answers a blow cannot reach a monster that strikes from afar.
        if !ability.is_some_and(|ability| ability.ranged) {
            self.answer_blow(result, taken, &sheet);
        }
        damage > 0
    }

    fn answer_blow(&mut self, result: HitResult, taken: i64, sheet: &Sheet) {
        if taken > 0 {
            self.strike_back(taken, sheet);
        }
        let reflected = self.battle.player_statuses.sum(Modifier::Reflect) as i64;
        if !self.is_decided() && result.lands() && reflected > 0 {
            self.log(Line::Reflected(reflected));
            self.hurt_monster(reflected);
        }
        if !self.is_decided() && result == HitResult::Blocked && self.battle.stance == Some(Stance::Counter) {
            let damage = floor(sheet.stats.str as f64 * 1.5);
            self.log(Line::Countered(damage));
            self.hurt_monster(damage);
        }
        let chance = self.battle.player_statuses.sum(Modifier::CounterChance);
        if !self.is_decided()
            && result != HitResult::Missed
            && chance > 0.0
            && self.context.dice.percent(chance)
        {
            // A free strike is not the player's action, so it stays out of the outcome.
            let (strike_context, dice) = self.strike_context();
            let hit = strike_context.physical_odds(0.0).resolve(dice);
            let blow = Blow::basic(sheet.held);
            let damage =
                if hit.result.lands() { strike_context.physical_damage(&blow, hit, dice) } else { 0 };
            self.log(Line::Struck { with: StruckWith::Weapon(sheet.held), result: hit.result, damage });
            self.hurt_monster(damage);
        }
    }
}
