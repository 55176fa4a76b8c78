//! The ways in which a good player fights, and what one fight earns them.

use std::cmp::Reverse;

use anyhow::Result;
use madang_rules::{
    dice::{Seed, SeededDice},
    mud::{
        actions::{
            attack::Attack, battle::BattleCommand, cast_spell::CastSpell, inventory::InventoryCommand,
            skirmish::SkirmishCommand,
        },
        battle::Ending,
        catalog::{GearStat, Item, Monster, Shape},
        fight::FightKind,
        player::requirements::can_cast,
        skirmish::{Skirmish, plane::Position},
    },
    time::{Iso, MINUTE_MS, SECOND_MS},
};
use serde_json::json;

use super::sandbox::{Rules, Sandbox};

const MS_A_ROUND: i64 = 2 * SECOND_MS;
const MOST_ROUNDS: usize = 60;
const MS_A_SKIRMISH_COMMAND: i64 = SECOND_MS;
const STAMINA_A_MONSTER: i64 = 3;
/// The least that it takes to walk back after a defeat.
const STAMINA_A_DEFEAT: i64 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Game {
    Battle,
    Skirmish,
}

#[derive(Debug, Clone, Copy, strum::Display, strum::VariantArray)]
pub enum Strategy {
    #[strum(to_string = "weapon")]
    Weapon,
    #[strum(to_string = "spells")]
    Spells,
    #[strum(to_string = "circling one")]
    CircleOne,
    #[strum(to_string = "circling eight")]
    CircleEight,
}

/// Summed over fights.
#[derive(Debug, Clone, Copy, Default)]
pub struct Earnings {
    pub experience: f64,
    /// With what the shop would pay for the drops, on average.
    pub gold: f64,
    pub stamina: f64,
    pub minutes: f64,
}

impl Strategy {
    pub fn game(self) -> Game {
        match self {
            Self::Weapon | Self::Spells => Game::Battle,
            Self::CircleOne | Self::CircleEight => Game::Skirmish,
        }
    }

    /// A character built for it. One who fights battles wears the best that their level could afford.
    pub fn character(self, rules: Rules<'_>, level: i64) -> Result<Sandbox<'_>> {
        let (str, int, wanted) = match self {
            Self::Spells => (5, 22, GearStat::Magic),
            _ => (22, 5, GearStat::Attack),
        };
        let stats = json!({ "str": str, "dex": 10, "con": 20, "int": int, "wis": 12, "cha": 5, "lck": 10 });
        let mut sandbox = Sandbox::new(rules, level, stats)?;
        if self.game() == Game::Battle {
            // About a sixth of the gold that comes with the experience for that level.
            dress(&mut sandbox, 50 + 5 * level * level, wanted);
        }
        Ok(sandbox)
    }

    /// Adds one fight. It begins with only the stamina that it asks for, since a battle's rounds are then free.
    pub fn play(self, mut sandbox: Sandbox<'_>, monster: &Monster, seed: u8, earnings: &mut Earnings) {
        sandbox.entropy = SeededDice::new(Seed([seed; 32]));
        for _ in 0..4 {
            if !monster.appears_at(sandbox.snapshot.world.calendar.period(sandbox.now).0) {
                sandbox.wait(30 * MINUTE_MS);
            }
        }
        let count = if matches!(self, Self::CircleEight) { 8 } else { 1 };
        let began = sandbox.now;
        let profile = &mut sandbox.player().profile;
        profile.current_map_id.clone_from(&monster.map_id);
        (profile.stamina, profile.stamina_updated_at) = (STAMINA_A_MONSTER * count, Iso(began));
        (profile.gold, profile.current_hp, profile.current_mp) = (0, None, None);

        match self.game() {
            Game::Battle => fight_battle(&mut sandbox, monster, matches!(self, Self::Spells)),
            Game::Skirmish => fight_skirmish(&mut sandbox, monster, count),
        }
        let (experience, drop_rolls, is_defeat) = match sandbox.fight() {
            Some(FightKind::Battle(battle)) => match &battle.ending {
                Some(Ending::Victory(rewards)) => (rewards.exp, 1.0, false),
                _ => (0, 0.0, true),
            },
            Some(FightKind::Skirmish(skirmish)) => {
                let kills = skirmish.foes.iter().filter(|foe| foe.hp == 0).count() as f64;
                let share = skirmish.pay_percent.unwrap_or(100) as f64 / 100.0;
                (skirmish.rewards.exp, kills * share, skirmish.defeat.is_some())
            }
            _ => return,
        };
        earnings.experience += experience as f64;
        earnings.gold += sandbox.player().profile.gold as f64 + drop_rolls * loot_value(monster, &sandbox);
        earnings.stamina += (STAMINA_A_MONSTER * count + if is_defeat { STAMINA_A_DEFEAT } else { 0 }) as f64;
        earnings.minutes += (sandbox.now - began).max(MS_A_ROUND) as f64 / MINUTE_MS as f64;
    }
}

/// Worked out, since a few fights would miss a drop that is rare and dear.
fn loot_value(monster: &Monster, sandbox: &Sandbox<'_>) -> f64 {
    let values = monster.drops.iter().filter_map(|drop| {
        let item = sandbox.catalog.item(&drop.item_id)?;
        let [least, most] = drop.quantity;
        let chance = (drop.chance.get() * item.rarity.drop_multiplier()).min(1.0);
        Some(chance * (least.real() + most.real()) / 2.0 * item.resale() as f64)
    });
    values.sum()
}

/// Buys and puts on the wares that cost up to `most_gold` each, the best last, so that it is the one that stays on.
fn dress(sandbox: &mut Sandbox<'_>, most_gold: i64, wanted: GearStat) {
    let worth = |item: &Item| {
        let stats = item.equipment_data.iter().flat_map(|gear| &gear.stats);
        stats
            .filter(|(stat, _)| [wanted, GearStat::Defense].contains(stat))
            .map(|(_, it)| it.get())
            .sum::<i64>()
    };
    let affordable = |item: &&Item| worth(item) > 0 && item.price().is_some_and(|price| price <= most_gold);
    let mut wares: Vec<&Item> = sandbox.catalog.items.all().iter().filter(affordable).collect();
    wares.sort_by_key(|item| worth(item));
    for item in wares {
        sandbox.player().profile.gold = most_gold;
        sandbox.wait(SECOND_MS);
        sandbox.send::<InventoryCommand>(json!({ "action": "buy", "itemId": item.id }));
        let newest = sandbox.player().inventory.stacks().last().map(|stack| stack.id);
        sandbox.send::<InventoryCommand>(json!({ "action": "equip", "inventoryId": newest }));
        for stack in sandbox.player().inventory.stacks().to_vec() {
            // What is worn cannot be dropped.
            sandbox.send::<InventoryCommand>(json!({ "action": "drop", "inventoryId": stack.id }));
        }
    }
}

fn fight_battle(sandbox: &mut Sandbox<'_>, monster: &Monster, casts: bool) {
    let mut spells: Vec<_> = sandbox.catalog.spells.all().iter().collect();
    spells.retain(|spell| casts && spell.base_damage.get() > 0 && can_cast(sandbox.player(), spell));
    spells.sort_by_key(|spell| Reverse(spell.base_damage));
    sandbox.send::<BattleCommand>(json!({ "action": "start", "monsterId": monster.id }));
    for _ in 0..MOST_ROUNDS {
        if !matches!(sandbox.fight(), Some(FightKind::Battle(battle)) if battle.ending.is_none()) {
            return;
        }
        sandbox.now += MS_A_ROUND;
        if !spells.iter().any(|spell| sandbox.send::<CastSpell>(json!({ "spellId": spell.id }))) {
            sandbox.send::<Attack>(json!({}));
        }
    }
}

/// Walks a wide circle, with the monsters bunched behind, and casts whatever is ready.
fn fight_skirmish(sandbox: &mut Sandbox<'_>, monster: &Monster, count: i64) {
    let skills = sandbox.catalog.skirmish_skills.all();
    let has_zone = skills.iter().any(|skill| matches!(skill.shape, Shape::Zone { .. }));
    sandbox.send::<SkirmishCommand>(json!({ "action": "start", "monsterId": monster.id, "count": count }));
    while let Some(FightKind::Skirmish(skirmish)) = sandbox.fight()
        && !skirmish.is_over()
    {
        let (Position { x, y }, (crowd, target)) = (next_on_circle(skirmish), thickest_crowd(skirmish));
        // One who keeps walking is out of their own quake, and needs no ward.
        for skill in skills.iter().filter(|it| !matches!(it.shape, Shape::Quake { .. } | Shape::Ward { .. }))
        {
            // Against a crowd, a zone makes the most of the mana.
            if !has_zone || (crowd >= 3) == matches!(skill.shape, Shape::Zone { .. }) {
                sandbox.send::<CastSpell>(json!({ "skillId": skill.id, "target": target }));
            }
        }
        sandbox.send::<SkirmishCommand>(json!({ "action": "move", "x": x, "y": y }));
        sandbox.wait(MS_A_SKIRMISH_COMMAND);
    }
}

fn next_on_circle(skirmish: &Skirmish) -> Position {
    let (centre, radius, lead) = (1000.0, 600.0, 0.5);
    let Position { x, y } = skirmish.player_at.into();
    let angle = (y - centre).atan2(x - centre) + lead;
    Position { x: centre + radius * angle.cos(), y: centre + radius * angle.sin() }
}

/// How many living monsters stand together at most, and a point just ahead of them.
fn thickest_crowd(skirmish: &Skirmish) -> (usize, Option<Position>) {
    const NEAR: i64 = 150_000;
    let living = || skirmish.foes.iter().filter(|foe| foe.hp > 0).map(|foe| foe.at);
    let crowds = living().map(|at| (living().filter(|other| other.is_within(NEAR, at)).count(), at));
    match crowds.max_by_key(|&(size, _)| size) {
        Some((size, at)) => (size, Some(at.towards(skirmish.player_at, NEAR / 2).into())),
        None => (0, None),
    }
}
