//! The order of a round.

use super::{
    Battle, Ending, Stage, Stance, Vitals,
    exchange::{Blow, Exchange},
    log::{Line, Means, Side},
    passive::Occasion,
    status::{Modifier, Status, Statuses},
};
use crate::{
    catalog::{ConsumableEffect, ConsumableKind, Item, Skill, Spell},
    dice::Dice,
    figure::floor,
    id::StackId,
    mud::{
        hit::HitResult,
        proficiency::{Art, Weapon},
        spoils::{Encounter, Rewards},
    },
    refusal::{Refusal, ensure},
};

const FLEE_PERCENT: f64 = 50.0;

/// What a player can do with a round.
#[derive(Debug, Clone, Copy)]
pub enum Move<'a> {
    Attack(Option<Art>),
    Stance(Stance),
    Skill(&'a str),
    Spell(&'a str),
    Item(StackId),
    Flee,
}

/// A move that has been checked and paid for.
enum Paid<'a> {
    Attack,
    Stance(Stance),
    Skill(&'a Skill),
    Spell(&'a Spell),
    Item(&'a Item, &'a ConsumableEffect),
    Flee,
}

/// What the player's own action did. Ticks and counters are in the log.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outcome {
    pub damage: Option<i64>,
    pub heal: Option<i64>,
    /// Of the first strike that landed, else of the first.
    pub hit_result: Option<HitResult>,
    pub is_critical: bool,
    pub art: Option<Art>,
    pub spell_experience: i64,
    pub piety_change: i64,
    /// The numbers of its log entries.
    pub entries: std::ops::Range<u32>,
}

pub(super) struct Round<'a, 'b> {
    pub battle: &'b mut Battle,
    pub stage: Stage<'a>,
    pub outcome: Outcome,
    /// These begin after this round's countdown, so that they last their full duration.
    pub new_statuses: Vec<Status>,
    pub new_cooldown: Option<(String, i64)>,
    critical_blow: bool,
    occasion: Occasion,
}

impl<'a, 'b> Round<'a, 'b> {
    pub fn new(battle: &'b mut Battle, stage: Stage<'a>) -> Self {
        let (outcome, new_statuses) = (Outcome::default(), Vec::new());
        Self {
            battle,
            stage,
            outcome,
            new_statuses,
            new_cooldown: None,
            critical_blow: false,
            occasion: Occasion::Opening,
        }
    }

    pub fn open(mut self) {
        self.log(Line::Began);
        if self.battle.monster_goes_first() {
            self.monster_attacks();
        }
        self.conclude();
    }

    pub fn play(mut self, action: Move<'_>) -> Result<Outcome, Refusal> {
        ensure(self.battle.ending.is_none(), Refusal::NotInBattle)?;
        let paid = self.pay(action)?;
        self.battle.log.trim();
        self.battle.last_action_at = self.stage.now;
        self.battle.stance = None;
        self.occasion =
            if matches!(paid, Paid::Attack) { Occasion::BasicAttack } else { Occasion::OtherMove };
        let cast = match paid {
            Paid::Skill(skill) => skill.cast_time.map(|rounds| (&skill.name_ko, rounds.get())),
            Paid::Spell(spell) => spell.effect.cast_time.map(|rounds| (&spell.name_ko, rounds.get())),
            _ => None,
        };
        if let Some((name, rounds)) = cast {
            for _ in 1..rounds {
                self.one_round(|round| round.log(Line::Preparing { name: name.clone() }));
            }
        }
        self.one_round(|round| round.resolve(&paid));
        self.conclude();
        Ok(self.outcome)
    }

    pub fn abandon(mut self) {
        self.log(Line::Abandoned);
        self.record_vitals();
        if self.battle.monster.ever_attacks() { self.lose() } else { self.end(Ending::Fled) }
    }

    fn pay(&mut self, action: Move<'_>) -> Result<Paid<'a>, Refusal> {
        let Stage { catalog, .. } = self.stage;
        Ok(match action {
            Move::Attack(art) => {
                let held = self.stage.player.sheet(catalog).held;
                ensure(art.is_none_or(|art| art == held.into()), Refusal::WrongWeapon)?;
                Paid::Attack
            }
            Move::Stance(stance) => Paid::Stance(stance),
            Move::Skill(id) => Paid::Skill(self.pay_for_skill(id)?),
            Move::Spell(id) => Paid::Spell(self.pay_for_spell(id)?),
            Move::Item(stack) => {
                let (item, effect) = self.stage.player.take_consumable(stack, 1, catalog)?;
                Paid::Item(item, effect)
            }
            Move::Flee => {
                ensure(self.battle.player_statuses.sum(Modifier::NoFlee) <= 0.0, Refusal::CannotFlee)?;
                Paid::Flee
            }
        })
    }

    fn one_round(&mut self, action: impl FnOnce(&mut Self)) {
        if self.is_decided() {
            return;
        }
        // Waived at 0, so that a tired player can still finish.
        self.stage.player.profile.stamina = (self.stage.player.profile.stamina - 1).max(0);
        self.tick(Side::Player);
        if self.is_decided() {
            return;
        }
        let regen = self.battle.player_statuses.sum(Modifier::Regen) as i64;
        if regen > 0 {
            self.heal(regen);
        }

        if self.battle.player_statuses.is_disabled() {
            self.log(Line::LostTurn(Side::Player));
        } else {
            let first = self.battle.log.last_no() + 1;
            action(self);
            self.outcome.entries = first..self.battle.log.last_no() + 1;
        }
        if self.is_decided() {
            return;
        }

        self.count_down();
        self.begin_new_statuses();
        self.tick(Side::Monster);
        if !self.is_decided() {
            self.monster_turn();
        }
        self.battle.round += i64::from(!self.is_decided());
    }

    fn resolve(&mut self, paid: &Paid<'_>) {
        match *paid {
            Paid::Attack => self.basic_attack(),
            Paid::Skill(skill) => self.use_skill(skill),
            Paid::Spell(spell) => self.cast(spell),
            Paid::Stance(stance) => {
                self.battle.stance = Some(stance);
                self.log(Line::TookStance(stance));
            }
            Paid::Item(item, effect) => {
                self.log(Line::Used { name: item.name_ko.clone() });
                if effect.kind == ConsumableKind::Cure {
                    self.battle.player_statuses.remove_if(|kind| Some(kind) == effect.cures());
                }
                let healing = self.stage.player.enjoy(effect, 1, self.stage.catalog, self.stage.now);
                if healing > 0 {
                    self.outcome.heal = Some(self.heal(healing));
                }
            }
            Paid::Flee if self.stage.dice.percent(FLEE_PERCENT) => {
                self.log(Line::Fled);
                self.end(Ending::Fled);
            }
            Paid::Flee => self.log(Line::FailedToFlee),
        }
    }

    fn count_down(&mut self) {
        self.battle.player_statuses.count_down();
        self.battle.monster_statuses.count_down();
        self.battle.cooldowns.retain(|_, rounds| {
            *rounds -= 1;
            *rounds > 0
        });
    }

    fn begin_new_statuses(&mut self) {
        self.battle.cooldowns.extend(self.new_cooldown.take().filter(|(_, rounds)| *rounds > 0));
        for status in std::mem::take(&mut self.new_statuses) {
            // Otherwise a monster could be kept from ever acting.
            if status.kind.disables() && self.battle.monster_lost_turn {
                self.log(Line::Resisted(status.kind));
                continue;
            }
            self.log(Line::Gained(status.kind));
            self.statuses(if status.kind.is_buff() { Side::Player } else { Side::Monster }).apply(status);
        }
    }

    fn statuses(&mut self, side: Side) -> &mut Statuses {
        match side {
            Side::Player => &mut self.battle.player_statuses,
            Side::Monster => &mut self.battle.monster_statuses,
        }
    }

    fn tick(&mut self, on: Side) {
        let all =
            self.statuses(on).all().iter().map(|status| (status.kind, status.amount(Modifier::Tick) as i64));
        for (status, damage) in all.filter(|(_, damage)| *damage > 0).collect::<Vec<_>>() {
            if self.is_decided() {
                return;
            }
            self.log(Line::Ticked { on, status, damage });
            match on {
                Side::Player => self.hurt_player(damage),
                Side::Monster => self.hurt_monster(damage),
            }
        }
    }

    fn monster_turn(&mut self) {
        self.battle.monster_lost_turn = self.battle.monster_statuses.is_disabled();
        if self.battle.monster_lost_turn {
            self.log(Line::LostTurn(Side::Monster));
        } else if self.battle.monster.ever_attacks() {
            self.monster_attacks();
        }
    }

    fn monster_attacks(&mut self) {
        let stance = self.battle.stance;
        let (exchange, dice) = self.exchange();
        let ((result, taken), sheet) = (exchange.monster_attack(stance, dice), exchange.sheet);
        let damage = self.battle.player_statuses.absorb(taken);
        self.log(Line::WasStruck { result, damage });
        self.battle.blocked_with_shield |= result == HitResult::Blocked && sheet.has_shield;
        self.hurt_player(damage);
        self.critical_blow = result == HitResult::Critical && self.stage.player.hp() == 0;

        if taken > 0 {
            self.strike_back(taken, self.occasion);
        }
        let reflected = self.battle.player_statuses.sum(Modifier::Reflect) as i64;
        if !self.is_decided() && result.lands() && reflected > 0 {
            self.log(Line::Reflected(reflected));
            self.hurt_monster(reflected);
        }
        if !self.is_decided() && result == HitResult::Blocked && stance == Some(Stance::Counter) {
            let damage = floor(sheet.stats.str as f64 * 1.5);
            self.log(Line::Countered(damage));
            self.hurt_monster(damage);
        }
        let chance = self.battle.player_statuses.sum(Modifier::CounterChance);
        if !self.is_decided()
            && result != HitResult::Missed
            && chance > 0.0
            && self.stage.dice.percent(chance)
        {
            // A free strike is not the player's action, so it stays out of the outcome.
            let (exchange, dice) = self.exchange();
            let hit = exchange.physical_odds(0.0).resolve(dice);
            let blow = Blow::basic(sheet.held);
            let damage = if hit.result.lands() { exchange.physical_damage(&blow, hit, dice) } else { 0 };
            self.log(Line::Struck { with: Means::Weapon(sheet.held), result: hit.result, damage });
            self.hurt_monster(damage);
        }
    }

    pub fn exchange(&mut self) -> (Exchange<'_>, &mut dyn Dice) {
        let Stage { player, catalog, calendar, now, dice } = &mut self.stage;
        let exchange = Exchange {
            sheet: player.sheet(catalog),
            player,
            on_player: &self.battle.player_statuses,
            monster: &self.battle.monster,
            on_monster: &self.battle.monster_statuses,
            sky: calendar.sky(*now),
            catalog,
        };
        (exchange, &mut **dice)
    }

    pub fn log(&mut self, line: Line) {
        self.battle.log.push(self.battle.round, self.stage.now, line);
    }

    /// Returns the HP gained.
    pub fn heal(&mut self, points: i64) -> i64 {
        let kept = 1.0 - self.battle.player_statuses.sum(Modifier::HealingCut) / 100.0;
        let healed = self.stage.player.heal(floor(points as f64 * kept).max(0), self.stage.catalog);
        self.log(Line::Healed(healed));
        healed
    }

    fn hurt_player(&mut self, damage: i64) {
        if damage >= self.stage.player.hp() && damage > 0 && std::mem::take(&mut self.battle.death_save) {
            return self.log(Line::SavedFromDeath);
        }
        self.stage.player.lose_hp(damage);
    }

    pub fn hurt_monster(&mut self, damage: i64) {
        self.battle.monster_hp = (self.battle.monster_hp - damage).max(0);
    }

    /// Damage done by the player's own action.
    pub fn deal(&mut self, damage: i64, art: Art) {
        self.hurt_monster(damage);
        *self.outcome.damage.get_or_insert(0) += damage;
        if damage > 0 {
            self.battle.last_art = Some(art);
        }
    }

    pub fn strike(&mut self, with: Means, art: Art, result: HitResult, damage: i64) {
        self.log(Line::Struck { with, result, damage });
        self.deal(damage, art);
        self.outcome.art = Some(art);
        self.outcome.is_critical |= result == HitResult::Critical;
        if self.outcome.hit_result.is_none_or(|first| !first.lands() && result.lands()) {
            self.outcome.hit_result = Some(result);
        }
    }

    pub fn slay(&mut self, art: Art) {
        self.log(Line::Slain);
        self.deal(self.battle.monster_hp, art);
    }

    pub fn is_decided(&self) -> bool {
        self.battle.ending.is_some() || self.battle.monster_hp == 0 || self.stage.player.hp() == 0
    }

    fn record_vitals(&mut self) {
        let (player, sheet) = (&self.stage.player, self.stage.player.sheet(self.stage.catalog));
        self.battle.vitals =
            Vitals { hp: player.hp(), max_hp: sheet.max_hp, mp: player.mp(), max_mp: sheet.max_mp };
    }

    fn conclude(&mut self) {
        self.record_vitals();
        if self.battle.monster_hp == 0 {
            self.win();
        } else if self.stage.player.hp() == 0 {
            self.lose();
        }
    }

    fn encounter(&mut self) -> Encounter<'_> {
        let Stage { player, catalog, now, dice, .. } = &mut self.stage;
        let (monster, level_diff) = (&self.battle.monster, self.battle.level_diff);
        Encounter { player, monster, level_diff, catalog, now: *now, dice: &mut **dice }
    }

    fn win(&mut self) {
        let mut rewards = Rewards::default();
        self.encounter().pay_for_kill(&mut rewards);
        let Battle { last_art, level_diff, blocked_with_shield, .. } = *self.battle;
        let mut learn = |art: Art| self.stage.player.learn_from_victory(art, level_diff);
        rewards.proficiency_gain = last_art.map(&mut learn);
        let unarmed = matches!(last_art, Some(Art::Weapon(Weapon::Fist | Weapon::Kick)));
        // At 100 the fist gains nothing more, but it still teaches the martial arts.
        let others = [unarmed.then_some(Weapon::Martial), blocked_with_shield.then_some(Weapon::Shield)];
        rewards.other_proficiency_gains = others.into_iter().flatten().map(|it| learn(it.into())).collect();
        self.log(Line::Won { exp: rewards.exp, gold: rewards.gold });
        self.end(Ending::Victory(rewards));
    }

    fn lose(&mut self) {
        let critical_blow = self.critical_blow;
        let defeat = self.encounter().suffer_defeat(critical_blow);
        self.log(Line::Lost);
        self.end(Ending::Defeat(defeat));
    }

    fn end(&mut self, ending: Ending) {
        self.battle.ending = Some(ending);
        self.battle.player_statuses = Statuses::default();
        self.battle.monster_statuses = Statuses::default();
        self.battle.cooldowns.clear();
        self.stage.player.start_resting(self.stage.now);
    }
}
