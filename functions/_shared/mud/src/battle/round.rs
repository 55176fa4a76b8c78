//! The order of a round.

use madang_core::{dice::Dice, refusal::ensure};

use super::{
    Battle, Ending, Vitals,
    log::{Line, Side, StruckWith},
    passive::Occasion,
};
use crate::{
    catalog::{ConsumableEffect, ConsumableKind, Item, Skill, Spell},
    combat::{
        FightContext,
        hit::HitResult,
        spoils::{Rewards, SpoilsContext},
        stance::Stance,
        status::{Status, Statuses},
        strike::StrikeContext,
    },
    player::{consumable, recovery, sheet::Sheet, vitals},
    refusal::Refusal,
    vocabulary::{
        attack_type::{AttackType, Weapon},
        id::StackId,
        numbers::floor,
        status::Modifier,
    },
};

const FLEE_PERCENT: f64 = 50.0;

/// What a player can do with a round.
#[derive(Debug, Clone, Copy)]
pub enum Move<'a> {
    Attack(Option<AttackType>),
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
pub struct MoveOutcome {
    pub damage: Option<i64>,
    pub heal: Option<i64>,
    /// Of the first strike that landed, else of the first.
    pub hit_result: Option<HitResult>,
    pub is_critical: bool,
    pub attack_type: Option<AttackType>,
    pub spell_experience: i64,
    pub piety_change: i64,
    /// The numbers of its log entries.
    pub entries: std::ops::Range<u32>,
}

pub(super) struct Round<'a, 'b> {
    pub battle: &'b mut Battle,
    pub context: FightContext<'a>,
    pub outcome: MoveOutcome,
    /// These begin after this round's countdown, so that they last their full duration.
    pub new_statuses: Vec<Status>,
    pub new_cooldown: Option<(String, i64)>,
    pub critical_blow: bool,
    /// Whether the player is losing this round to a status.
    pub is_lost: bool,
    pub occasion: Occasion,
}

impl<'a, 'b> Round<'a, 'b> {
    pub fn new(battle: &'b mut Battle, context: FightContext<'a>) -> Self {
        let (outcome, new_statuses) = (MoveOutcome::default(), Vec::new());
        Self {
            battle,
            context,
            outcome,
            new_statuses,
            new_cooldown: None,
            critical_blow: false,
            is_lost: false,
            occasion: Occasion::Opening,
        }
    }

    pub fn open(mut self) {
        self.log(Line::Began);
        if self.battle.monster_goes_first() {
            self.monster_attacks(None);
        }
        self.conclude();
    }

    pub fn play(mut self, action: Move<'_>) -> Result<MoveOutcome, Refusal> {
        ensure(self.battle.ending.is_none(), Refusal::NotInBattle)?;
        let paid = self.pay(action)?;
        self.battle.log.trim();
        self.battle.last_action_at = self.context.now;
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
                self.play_lost_rounds();
            }
        }
        self.one_round(|round| round.resolve(&paid));
        self.play_lost_rounds();
        self.conclude();
        Ok(self.outcome)
    }

    pub fn abandon(mut self) {
        self.log(Line::Abandoned);
        self.record_vitals();
        if self.battle.monster.ever_attacks() { self.lose() } else { self.end(Ending::Fled) }
    }

    fn pay(&mut self, action: Move<'_>) -> Result<Paid<'a>, Refusal> {
        let FightContext { catalog, .. } = self.context;
        Ok(match action {
            Move::Attack(attack_type) => {
                let held = Sheet::of(self.context.player, catalog).held;
                ensure(
                    attack_type.is_none_or(|attack_type| attack_type == held.into()),
                    Refusal::WrongWeapon,
                )?;
                Paid::Attack
            }
            Move::Stance(stance) => Paid::Stance(stance),
            Move::Skill(id) => Paid::Skill(self.pay_for_skill(id)?),
            Move::Spell(id) => Paid::Spell(self.pay_for_spell(id)?),
            Move::Item(stack) => {
                let (item, effect) = self.context.player.inventory.take_consumable(stack, 1, catalog)?;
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
        self.context.player.profile.stamina = (self.context.player.profile.stamina - 1).max(0);
        self.tick(Side::Player);
        if self.is_decided() {
            return;
        }
        let regen = self.battle.player_statuses.sum(Modifier::Regen) as i64;
        if regen > 0 {
            self.heal(regen);
        }

        self.is_lost = self.battle.player_statuses.is_disabled();
        if self.is_lost {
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

    /// They are played at once, so that nobody pays for a move that they cannot make.
    fn play_lost_rounds(&mut self) {
        while self.battle.player_statuses.is_disabled() && !self.is_decided() {
            self.battle.stance = None;
            self.one_round(|_| {});
        }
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
                let healing =
                    consumable::apply(self.context.player, effect, 1, self.context.catalog, self.context.now);
                if healing > 0 {
                    self.outcome.heal = Some(self.heal(healing));
                }
            }
            Paid::Flee if self.context.dice.percent(FLEE_PERCENT) => {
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

    pub fn strike_context(&mut self) -> (StrikeContext<'_>, &mut dyn Dice) {
        let FightContext { player, catalog, calendar, now, dice } = &mut self.context;
        let strike_context = StrikeContext {
            sheet: Sheet::of(player, catalog),
            player,
            on_player: &self.battle.player_statuses,
            monster: &self.battle.monster,
            on_monster: &self.battle.monster_statuses,
            sky: calendar.sky(*now),
            catalog,
        };
        (strike_context, &mut **dice)
    }

    pub fn log(&mut self, line: Line) {
        self.battle.log.push(self.battle.round, self.context.now, line);
    }

    /// Returns the HP gained.
    pub fn heal(&mut self, points: i64) -> i64 {
        let kept = 1.0 - self.battle.player_statuses.sum(Modifier::HealingCut) / 100.0;
        let healed =
            vitals::heal(self.context.player, floor(points as f64 * kept).max(0), self.context.catalog);
        self.log(Line::Healed(healed));
        healed
    }

    pub fn hurt_player(&mut self, damage: i64) {
        if damage >= self.context.player.hp() && damage > 0 && std::mem::take(&mut self.battle.death_save) {
            return self.log(Line::SavedFromDeath);
        }
        vitals::lose_hp(self.context.player, damage);
    }

    pub fn hurt_monster(&mut self, damage: i64) {
        self.battle.monster_hp = (self.battle.monster_hp - damage).max(0);
    }

    /// Damage done by the player's own action.
    pub fn deal(&mut self, damage: i64, attack_type: AttackType) {
        self.hurt_monster(damage);
        *self.outcome.damage.get_or_insert(0) += damage;
        if damage > 0 {
            self.battle.last_attack_type = Some(attack_type);
        }
    }

    pub fn strike(&mut self, with: StruckWith, attack_type: AttackType, result: HitResult, damage: i64) {
        self.log(Line::Struck { with, result, damage });
        self.deal(damage, attack_type);
        self.outcome.attack_type = Some(attack_type);
        self.outcome.is_critical |= result == HitResult::Critical;
        if self.outcome.hit_result.is_none_or(|first| !first.lands() && result.lands()) {
            self.outcome.hit_result = Some(result);
        }
    }

    pub fn slay(&mut self, attack_type: AttackType) {
        self.log(Line::Slain);
        self.deal(self.battle.monster_hp, attack_type);
    }

    pub fn is_decided(&self) -> bool {
        self.battle.ending.is_some() || self.battle.monster_hp == 0 || self.context.player.hp() == 0
    }

    fn record_vitals(&mut self) {
        let (player, sheet) = (&self.context.player, Sheet::of(self.context.player, self.context.catalog));
        self.battle.vitals =
            Vitals { hp: player.hp(), max_hp: sheet.max_hp, mp: player.mp(), max_mp: sheet.max_mp };
    }

    fn conclude(&mut self) {
        self.record_vitals();
        if self.battle.monster_hp == 0 {
            self.win();
        } else if self.context.player.hp() == 0 {
            self.lose();
        }
    }

    fn spoils(&mut self) -> SpoilsContext<'_> {
        let FightContext { player, catalog, now, dice, .. } = &mut self.context;
        let (monster, level_diff) = (&self.battle.monster, self.battle.level_diff);
        SpoilsContext { player, monster, level_diff, catalog, now: *now, dice: &mut **dice }
    }

    fn win(&mut self) {
        let mut rewards = Rewards::default();
        self.spoils().pay_for_kill(None, &mut rewards);
        let Battle { last_attack_type, level_diff, blocked_with_shield, .. } = *self.battle;
        let mut learn = |attack_type: AttackType| {
            self.context.player.proficiencies.learn_from_victory(attack_type, level_diff)
        };
        rewards.proficiency_gain = last_attack_type.map(&mut learn);
        let unarmed = matches!(last_attack_type, Some(AttackType::Weapon(Weapon::Fist | Weapon::Kick)));
        // At 100 the fist gains nothing more, but it still teaches the martial arts.
        let others = [unarmed.then_some(Weapon::Martial), blocked_with_shield.then_some(Weapon::Shield)];
        rewards.other_proficiency_gains = others.into_iter().flatten().map(|it| learn(it.into())).collect();
        self.log(Line::Won { exp: rewards.exp, gold: rewards.gold });
        self.end(Ending::Victory(rewards));
    }

    fn lose(&mut self) {
        let critical_blow = self.critical_blow;
        let defeat = self.spoils().suffer_defeat(critical_blow);
        self.log(Line::Lost);
        self.end(Ending::Defeat(defeat));
    }

    fn end(&mut self, ending: Ending) {
        self.battle.ending = Some(ending);
        self.battle.player_statuses = Statuses::default();
        self.battle.monster_statuses = Statuses::default();
        self.battle.cooldowns.clear();
        self.battle.monster_cooldowns.clear();
        self.battle.announced = None;
        recovery::start_resting(self.context.player, self.context.now);
    }
}
