//! A real-time fight on a plane. Nothing runs between requests: each one advances the fight to the
//! present in fixed steps, so the outcome is the same however often anyone asks.

mod cast;
pub mod effect;
pub mod plane;
mod projectile;
mod ward;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::cast::Cast;
use self::{
    effect::{Effect, MonsterHit},
    plane::{CENTRE, Point, UNIT},
    projectile::Projectile,
    ward::Ward,
};
use madang_core::{
    refusal::ensure,
    time::{Millis, SECOND_MS},
};

use crate::{
    catalog::{Behavior, Look, Monster},
    combat::{
        FightContext,
        hit::HitResult,
        spoils::{Defeat, Rewards, SpoilsContext},
        status::Statuses,
        strike::StrikeContext,
    },
    edition::Edition,
    player::{recovery, sheet::Sheet, vitals},
    refusal::Refusal,
    vocabulary::attack_type::Element,
};

pub const STEP_MS: i64 = 50;
pub(crate) const TIME_LIMIT_MS: i64 = 180 * SECOND_MS;
pub(crate) const MAX_MANA: i64 = 100 * UNIT;
pub(crate) const MANA_PER_SECOND: i64 = 5 * UNIT;
pub(crate) const PLAYER_SPEED: i64 = 200 * UNIT;
pub(crate) const MELEE_REACH: i64 = 40 * UNIT;
const ATTACK_INTERVAL_MS: i64 = 1500;
const FULLY_PAID_GAP: i64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SkirmishResult {
    Ongoing,
    Victory,
    Defeat,
    Left,
    Timeout,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    /// From 1.
    pub id: u8,
    pub at: Point,
    pub hp: i64,
    attacks_at: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    stunned_until: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub(crate) skill_id: i64,
    pub(crate) element: Element,
    centre: Point,
    pub(crate) radius: i64,
    opened_at: Millis,
    next_tick_at: Millis,
    pub(crate) ends_at: Millis,
    tick_ms: i64,
    tick_damage: i64,
    speed_percent: i64,
    look: Look,
}

/// What is worth an event. Walking, ticks and blows are not: they can be worked out again.
#[derive(Debug, Clone, PartialEq)]
pub enum Milestone {
    /// By a projectile.
    Struck {
        hit: MonsterHit,
        effect: Effect,
    },
    Killed {
        monster: u8,
        at: Millis,
    },
    Ended,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Skirmish {
    pub monster: Monster,
    pub foes: Vec<Foe>,
    pub player_at: Point,
    pub destination: Option<Point>,
    /// In thousandths.
    pub mana: i64,
    /// The time of the last whole step.
    pub clock: Millis,
    pub result: SkirmishResult,
    pub rewards: Rewards,
    pub defeat: Option<Defeat>,
    pub(crate) started_at: Millis,
    pub(crate) fields: Vec<Field>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) projectiles: Vec<Projectile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) wards: Vec<Ward>,
    pub(crate) ready_at: BTreeMap<i64, Millis>,
    level_diff: i64,
    pays_rewards: bool,
    /// Of what each kill would pay, where that is not all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pay_percent: Option<i64>,
    /// The player's HP when it ended.
    pub(crate) final_hp: Option<i64>,
}

/// The skills hit as hard at any level, and a player can outwalk most monsters. So a monster far above them is no
/// greater risk, and pays about what one of their own level would.
fn pay_percent(level: i64, monster_level: i64) -> Option<i64> {
    let fair_level = level.max(1) + FULLY_PAID_GAP;
    (monster_level > fair_level).then(|| 100 * fair_level.pow(2) / monster_level.pow(2))
}

fn per_step(per_second: i64) -> i64 {
    per_second * STEP_MS / SECOND_MS
}

impl Skirmish {
    pub fn start(
        monster_id: &str,
        count: u8,
        pays_rewards: bool,
        edition: Edition,
        mut context: FightContext<'_>,
    ) -> Result<Self, Refusal> {
        // Abilities take rounds, and a skirmish has none.
        let monster = Monster { abilities: Vec::new(), ..context.engage(monster_id, count)? };
        let FightContext { player, now, dice, .. } = context;
        let hp = monster.stats.hp.get();
        let place = |id| Foe {
            id,
            at: CENTRE.scattered(300 * UNIT, 550 * UNIT, dice),
            hp,
            attacks_at: now,
            stunned_until: None,
        };
        Ok(Self {
            foes: (1..=count).map(place).collect(),
            level_diff: monster.level.get() - player.profile.level,
            pay_percent: pay_percent(player.profile.level, monster.level.get())
                .filter(|_| edition >= Edition::Bounded),
            monster,
            player_at: CENTRE,
            destination: None,
            mana: MAX_MANA,
            clock: now,
            result: SkirmishResult::Ongoing,
            rewards: Rewards::default(),
            defeat: None,
            started_at: now,
            fields: Vec::new(),
            projectiles: Vec::new(),
            wards: Vec::new(),
            ready_at: BTreeMap::new(),
            pays_rewards,
            final_hp: None,
        })
    }

    pub fn is_over(&self) -> bool {
        self.result != SkirmishResult::Ongoing
    }

    pub fn due_at(&self) -> Option<Millis> {
        (!self.is_over()).then_some(self.started_at + TIME_LIMIT_MS)
    }

    pub(crate) fn postpone(&mut self, ms: i64) {
        let own = [&mut self.started_at, &mut self.clock].into_iter().chain(self.ready_at.values_mut());
        let foes =
            self.foes.iter_mut().flat_map(|foe| foe.stunned_until.iter_mut().chain([&mut foe.attacks_at]));
        let fields =
            self.fields.iter_mut().flat_map(|it| [&mut it.opened_at, &mut it.next_tick_at, &mut it.ends_at]);
        let throws = self.projectiles.iter_mut().map(|it| &mut it.thrown_at);
        let wards = self.wards.iter_mut().flat_map(|it| [&mut it.raised_at, &mut it.ends_at]);
        own.chain(foes).chain(fields).chain(throws).chain(wards).for_each(|time| *time += ms);
    }

    pub fn walk_to(&mut self, destination: Point) -> Result<(), Refusal> {
        ensure(!self.is_over(), Refusal::NotInSkirmish)?;
        self.destination = Some(destination).filter(|&goal| goal != self.player_at);
        Ok(())
    }

    pub fn leave(&mut self, context: &mut FightContext<'_>) -> Result<(), Refusal> {
        ensure(!self.is_over(), Refusal::NotInSkirmish)?;
        self.end(SkirmishResult::Left, context, &mut Vec::new());
        Ok(())
    }

    /// Whether a whole step has passed since its last.
    pub fn is_behind(&self, now: Millis) -> bool {
        !self.is_over() && self.clock + STEP_MS <= now
    }

    /// Plays every whole step up to the context's time.
    pub fn advance(&mut self, context: &mut FightContext<'_>) -> Vec<Milestone> {
        let mut milestones = Vec::new();
        while self.is_behind(context.now) {
            self.walk();
            self.clock += STEP_MS;
            self.mana = (self.mana + per_step(MANA_PER_SECOND)).min(MAX_MANA);
            self.tick_fields(context, &mut milestones);
            self.fly_projectiles(context, &mut milestones);
            self.tick_wards(context);
            self.let_foes_attack(context, &mut milestones);
            if self.due_at().is_some_and(|end| self.clock >= end) {
                self.end(SkirmishResult::Timeout, context, &mut milestones);
            }
        }
        milestones
    }

    fn is_roused(&self, foe: &Foe) -> bool {
        let hurt = foe.hp < self.monster.stats.hp.get();
        let willing = self.monster.behavior == Behavior::Aggressive
            || (self.monster.behavior == Behavior::Defensive && hurt);
        willing && foe.hp > 0 && !self.is_stunned(foe) && !self.is_over()
    }

    pub(crate) fn is_stunned(&self, foe: &Foe) -> bool {
        foe.hp > 0 && foe.stunned_until.is_some_and(|until| self.clock < until)
    }

    pub(crate) fn fields_over(&self, foe: &Foe) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| foe.hp > 0 && foe.at.is_within(field.radius, field.centre))
    }

    /// The slowest field counts. Fields do not stack.
    pub(crate) fn speed_percent(&self, foe: &Foe) -> i64 {
        self.fields_over(foe).map(|field| field.speed_percent).min().unwrap_or(100)
    }

    /// Thousandths a second, towards the player.
    pub(crate) fn pace(&self, foe: &Foe) -> i64 {
        if !self.is_roused(foe) || foe.at.is_within(MELEE_REACH, self.player_at) {
            return 0;
        }
        self.monster.stats.speed.get() * 10 * UNIT * self.speed_percent(foe) / 100
    }

    fn walk(&mut self) {
        if let Some(goal) = self.destination {
            self.player_at = self.player_at.towards(goal, per_step(PLAYER_SPEED));
            self.destination = self.destination.filter(|_| self.player_at != goal);
        }
        for index in 0..self.foes.len() {
            let stride = per_step(self.pace(&self.foes[index]));
            if stride > 0 {
                self.foes[index].at = self.foes[index].at.towards(self.player_at, stride);
            }
        }
    }

    fn tick_fields(&mut self, context: &mut FightContext<'_>, milestones: &mut Vec<Milestone>) {
        let mut ticks = Vec::new();
        for field in self.fields.iter_mut().filter(|field| field.next_tick_at <= self.clock) {
            field.next_tick_at += field.tick_ms;
            ticks.push((field.centre, field.radius, field.tick_damage, field.element));
        }
        self.fields.retain(|field| field.next_tick_at <= field.ends_at);
        for (centre, radius, damage, element) in ticks {
            for index in 0..self.foes.len() {
                if self.foes[index].at.is_within(radius, centre) {
                    self.hurt(index, damage, element, context, milestones);
                }
            }
        }
    }

    fn let_foes_attack(&mut self, context: &mut FightContext<'_>, milestones: &mut Vec<Milestone>) {
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let ready = foe.attacks_at <= self.clock && foe.at.is_within(MELEE_REACH, self.player_at);
            if !(ready && self.is_roused(foe) && self.monster.ever_attacks()) {
                continue;
            }
            self.foes[index].attacks_at = self.clock + ATTACK_INTERVAL_MS;
            let none = Statuses::default();
            let strike_context = StrikeContext {
                player: context.player,
                sheet: Sheet::of(context.player, context.catalog)
                    .with_more_defense(self.wards.iter().map(|ward| ward.defense).sum()),
                on_player: &none,
                monster: &self.monster,
                on_monster: &none,
                sky: context.calendar.sky(self.clock),
                catalog: context.catalog,
            };
            let (result, damage) = strike_context.monster_attack(None, None, context.dice);
            vitals::lose_hp(context.player, damage);
            if context.player.hp() == 0 {
                self.end(SkirmishResult::Defeat, context, milestones);
                self.defeat = Some(self.spoils(context).suffer_defeat(result == HitResult::Critical));
            }
        }
    }

    fn spoils<'a>(&'a self, context: &'a mut FightContext<'_>) -> SpoilsContext<'a> {
        let FightContext { player, catalog, dice, .. } = context;
        let (monster, level_diff) = (&self.monster, self.level_diff);
        SpoilsContext { player, monster, level_diff, catalog, now: self.clock, dice: &mut **dice }
    }

    fn hurt(
        &mut self,
        index: usize,
        damage: i64,
        by: Element,
        context: &mut FightContext<'_>,
        milestones: &mut Vec<Milestone>,
    ) {
        let foe = &mut self.foes[index];
        if foe.hp == 0 {
            return;
        }
        foe.hp = (foe.hp - damage).max(0);
        if foe.hp > 0 {
            return;
        }
        milestones.push(Milestone::Killed { monster: foe.id, at: self.clock });
        let all_dead = self.foes.iter().all(|foe| foe.hp == 0);
        if self.pays_rewards {
            let mut rewards = std::mem::take(&mut self.rewards);
            let level_diff = if self.pay_percent.is_some() { FULLY_PAID_GAP } else { self.level_diff };
            SpoilsContext { level_diff, ..self.spoils(context) }.pay_for_kill(self.pay_percent, &mut rewards);
            rewards.proficiency_gain =
                all_dead.then(|| context.player.proficiencies.learn_from_victory(by.into(), self.level_diff));
            self.rewards = rewards;
        }
        if all_dead {
            self.end(SkirmishResult::Victory, context, milestones);
        }
    }

    fn end(
        &mut self,
        result: SkirmishResult,
        context: &mut FightContext<'_>,
        milestones: &mut Vec<Milestone>,
    ) {
        self.result = result;
        self.destination = None;
        self.final_hp = Some(context.player.hp());
        self.fields.clear();
        self.projectiles.clear();
        self.wards.clear();
        recovery::start_resting(context.player, self.clock);
        milestones.push(Milestone::Ended);
    }
}
