//! A real-time fight on a plane. Nothing runs between requests: each one advances the fight to the
//! present in fixed steps, so the outcome is the same however often anyone asks.

mod cast;
pub mod plane;
pub mod view;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::cast::Cast;
use self::plane::{CENTRE, Point, UNIT};
use crate::{
    battle::{self, Stage, exchange::Exchange, status::Statuses},
    catalog::{Behavior, Look, Monster},
    mud::{
        hit::HitResult,
        proficiency::Element,
        spoils::{Defeat, Encounter, Rewards},
    },
    refusal::{Refusal, ensure},
    time::{Millis, SECOND_MS},
};

pub const STEP_MS: i64 = 50;
const TIME_LIMIT_MS: i64 = 180 * SECOND_MS;
const MAX_MANA: i64 = 100 * UNIT;
const MANA_PER_SECOND: i64 = 5 * UNIT;
const PLAYER_SPEED: i64 = 200 * UNIT;
const MELEE_REACH: i64 = 40 * UNIT;
const ATTACK_INTERVAL_MS: i64 = 1500;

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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    skill_id: i64,
    element: Element,
    centre: Point,
    radius: i64,
    opened_at: Millis,
    next_tick_at: Millis,
    ends_at: Millis,
    tick_ms: i64,
    tick_damage: i64,
    speed_percent: i64,
    look: Look,
}

/// What is worth an event. Walking, ticks and blows are not: they can be worked out again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Milestone {
    Killed { monster: u8, at: Millis },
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
    started_at: Millis,
    fields: Vec<Field>,
    ready_at: BTreeMap<i64, Millis>,
    level_diff: i64,
    pays_rewards: bool,
    /// The player's HP when it ended.
    final_hp: Option<i64>,
}

fn per_step(per_second: i64) -> i64 {
    per_second * STEP_MS / SECOND_MS
}

impl Skirmish {
    pub fn start(monster_id: &str, count: u8, pays_rewards: bool, stage: Stage<'_>) -> Result<Self, Refusal> {
        let Stage { player, catalog, calendar, now, dice } = stage;
        let monster = player.find_monster(monster_id, calendar.period(now).0, catalog)?.clone();
        player.spend_stamina(battle::START_STAMINA * i64::from(count))?;
        player.stop_resting();
        let hp = monster.stats.hp.get();
        let place = |id| Foe { id, at: CENTRE.scattered(300 * UNIT, 550 * UNIT, dice), hp, attacks_at: now };
        Ok(Self {
            foes: (1..=count).map(place).collect(),
            level_diff: monster.level.get() - player.profile.level,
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

    pub fn walk_to(&mut self, destination: Point) -> Result<(), Refusal> {
        ensure(!self.is_over(), Refusal::NotInSkirmish)?;
        self.destination = Some(destination).filter(|&goal| goal != self.player_at);
        Ok(())
    }

    pub fn leave(&mut self, stage: &mut Stage<'_>) -> Result<(), Refusal> {
        ensure(!self.is_over(), Refusal::NotInSkirmish)?;
        self.end(SkirmishResult::Left, stage, &mut Vec::new());
        Ok(())
    }

    /// Plays every whole step up to the stage's time.
    pub fn advance(&mut self, stage: &mut Stage<'_>) -> Vec<Milestone> {
        let mut milestones = Vec::new();
        while !self.is_over() && self.clock + STEP_MS <= stage.now {
            self.walk();
            self.clock = self.clock + STEP_MS;
            self.mana = (self.mana + per_step(MANA_PER_SECOND)).min(MAX_MANA);
            self.tick_fields(stage, &mut milestones);
            self.let_foes_attack(stage, &mut milestones);
            if self.due_at().is_some_and(|end| self.clock >= end) {
                self.end(SkirmishResult::Timeout, stage, &mut milestones);
            }
        }
        milestones
    }

    fn is_roused(&self, foe: &Foe) -> bool {
        let hurt = foe.hp < self.monster.stats.hp.get();
        let willing = self.monster.behavior == Behavior::Aggressive
            || (self.monster.behavior == Behavior::Defensive && hurt);
        willing && foe.hp > 0 && !self.is_over()
    }

    fn fields_over(&self, foe: &Foe) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| foe.hp > 0 && foe.at.is_within(field.radius, field.centre))
    }

    /// The slowest field counts. Fields do not stack.
    fn speed_percent(&self, foe: &Foe) -> i64 {
        self.fields_over(foe).map(|field| field.speed_percent).min().unwrap_or(100)
    }

    /// Thousandths a second, towards the player.
    fn pace(&self, foe: &Foe) -> i64 {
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

    fn tick_fields(&mut self, stage: &mut Stage<'_>, milestones: &mut Vec<Milestone>) {
        let mut ticks = Vec::new();
        for field in self.fields.iter_mut().filter(|field| field.next_tick_at <= self.clock) {
            field.next_tick_at = field.next_tick_at + field.tick_ms;
            ticks.push((field.centre, field.radius, field.tick_damage, field.element));
        }
        self.fields.retain(|field| field.next_tick_at <= field.ends_at);
        for (centre, radius, damage, element) in ticks {
            for index in 0..self.foes.len() {
                if self.foes[index].at.is_within(radius, centre) {
                    self.hurt(index, damage, element, stage, milestones);
                }
            }
        }
    }

    fn let_foes_attack(&mut self, stage: &mut Stage<'_>, milestones: &mut Vec<Milestone>) {
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let ready = foe.attacks_at <= self.clock && foe.at.is_within(MELEE_REACH, self.player_at);
            if !(ready && self.is_roused(foe) && self.monster.ever_attacks()) {
                continue;
            }
            self.foes[index].attacks_at = self.clock + ATTACK_INTERVAL_MS;
            let none = Statuses::default();
            let exchange = Exchange {
                player: stage.player,
                sheet: stage.player.sheet(stage.catalog),
                on_player: &none,
                monster: &self.monster,
                on_monster: &none,
                sky: stage.calendar.sky(self.clock),
                catalog: stage.catalog,
            };
            let (result, damage) = exchange.monster_attack(None, stage.dice);
            stage.player.lose_hp(damage);
            if stage.player.hp() == 0 {
                self.end(SkirmishResult::Defeat, stage, milestones);
                self.defeat = Some(self.encounter(stage).suffer_defeat(result == HitResult::Critical));
            }
        }
    }

    fn encounter<'a>(&'a self, stage: &'a mut Stage<'_>) -> Encounter<'a> {
        let Stage { player, catalog, dice, .. } = stage;
        let (monster, level_diff) = (&self.monster, self.level_diff);
        Encounter { player, monster, level_diff, catalog, now: self.clock, dice: &mut **dice }
    }

    fn hurt(
        &mut self,
        index: usize,
        damage: i64,
        by: Element,
        stage: &mut Stage<'_>,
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
            self.encounter(stage).pay_for_kill(&mut rewards);
            rewards.proficiency_gain =
                all_dead.then(|| stage.player.learn_from_victory(by.into(), self.level_diff));
            self.rewards = rewards;
        }
        if all_dead {
            self.end(SkirmishResult::Victory, stage, milestones);
        }
    }

    fn end(&mut self, result: SkirmishResult, stage: &mut Stage<'_>, milestones: &mut Vec<Milestone>) {
        (self.result, self.destination, self.final_hp) = (result, None, Some(stage.player.hp()));
        self.fields.clear();
        stage.player.start_resting(self.clock);
        milestones.push(Milestone::Ended);
    }
}
