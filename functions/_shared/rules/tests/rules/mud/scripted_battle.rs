//! One battle on scripted dice, between a hero and an ogre whose figures come out round.
//!
//! | | Hero: level 19, every proficiency 100 | Ogre: level 19, 1000 HP |
//! |---|---|---|
//! | Stats | STR 172, CON 32, INT 75, LCK 10, others 30 | attack 108, defense 20, speed 20 |
//! | Strike | `(base + 86) * 1.25 - 20`, so a basic one is 100 | `108 - 16 * 0.5` = 100 |
//! | Spell | `(base + 60) * 1.25 - 6`, so a fireball is 100 | |
//! | Dodge, block | 17.4 at speed 20, 14.6 | 11, 8 |
//! | Critical | 9.5% for 1.6 times | 7% for 1.55 times |
//!
//! The hero has 150 of 400 HP, 185 MP and 210 stamina, and the sky favours no element.

use madang_rules::{
    dice::Dice,
    id::Uuid,
    mud::{
        battle::{Battle, Move, MoveOutcome, log::Line},
        catalog::Catalog,
        combat::{FightContext, status::Status},
        player::{Player, profile::Character, vitals},
        refusal::Refusal,
        vocabulary::{
            attack_type::{Element, Weapon},
            id::StackId,
            sky::Calendar,
            status::StatusKind,
        },
    },
    time::{MINUTE_MS, Millis},
    tracked::Tracked,
};
use serde_json::json;
use strum::VariantArray;

use super::content::{CATALOG, give, parsed};
use crate::support::{START, Scripted, newcomer, player_id};

/// The highest roll: it lands a strike, and fails any chance.
pub const HIGH: f64 = 0.9999;
/// The roll that leaves damage as it is.
pub const EVEN: f64 = 0.5;
/// The lowest roll: a weapon misses, a spell is dodged, and any chance succeeds.
pub const LOW: f64 = 0.0;

pub const MISS: &[f64] = &[LOW];
pub const HIT: &[f64] = &[HIGH, HIGH, EVEN];
pub const CRITICAL: &[f64] = &[HIGH, LOW, EVEN];
/// The ogre's attack is blocked from 27.4 to 42.
pub const BLOCKED: &[f64] = &[0.3, EVEN];
/// A basic attack that hits, with no second strike.
pub const ONE_HIT: &[f64] = &[HIGH, HIGH, EVEN, HIGH];
pub const ATTACK: Move = Move::Attack(None);
/// A round in which the hero rolls nothing and changes nothing of the battle: it uses a crystal.
pub const IDLE: Move = Move::Item(StackId(Uuid::from_u128(1)));

/// What one action did.
pub struct Played {
    pub outcome: MoveOutcome,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub struct ScriptedBattle {
    pub hero: Tracked<Player>,
    pub battle: Battle,
    pub now: Millis,
    pub calendar: Calendar,
    pub catalog: &'static Catalog,
}

pub fn hero() -> Player {
    let mut hero = newcomer(player_id(1));
    let stats = json!({ "str": 172, "dex": 30, "con": 32, "int": 75, "wis": 30, "cha": 30, "lck": 10 });
    hero.profile.character = Some(Character { name: "길동".to_owned(), stats: parsed(stats) });
    (hero.profile.level, hero.profile.stamina, hero.profile.current_hp) = (19, 210, Some(150));
    for &weapon in Weapon::VARIANTS {
        hero.proficiencies.raise(weapon, 100);
    }
    for &element in Element::VARIANTS {
        hero.proficiencies.raise(element, 100);
    }
    give(&mut hero, "crystal_basic", 20);
    vitals::clamp(&mut hero, &CATALOG);
    hero
}

impl ScriptedBattle {
    pub fn new() -> Self {
        Self::against("ogre", hero(), &[])
    }

    /// `rolls` are those of the monster's opening attack.
    pub fn against(monster: &str, hero: Player, rolls: &[f64]) -> Self {
        Self::under(&CATALOG, monster, hero, rolls)
    }

    pub fn under(catalog: &'static Catalog, monster: &str, hero: Player, rolls: &[f64]) -> Self {
        let mut hero = Tracked::new(hero);
        let mut calendar = Calendar::default();
        // A cloudy dusk.
        calendar.day.epoch = START + -100 * MINUTE_MS;
        calendar.weather.epoch = START + -15 * MINUTE_MS;
        let mut dice = Scripted::new(rolls);
        let context = FightContext { player: &mut hero, catalog, calendar, now: START, dice: &mut dice };
        let battle = Battle::start(monster, context).unwrap();
        dice.assert_spent();
        Self { hero, battle, now: START, calendar, catalog }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Puts a status on the hero, a debuff too.
    pub fn affected(self, kind: StatusKind, value: i64, rounds: i64) -> Self {
        self.with(|scripted| scripted.battle.player_statuses.apply(Status::new(kind, value, rounds)))
    }

    fn act(&mut self, action: Move, dice: &mut dyn Dice) -> Result<Played, Refusal> {
        let Self { catalog, calendar, now, .. } = *self;
        let logged = self.battle.log.last_no();
        let outcome =
            self.battle.act(action, FightContext { player: &mut self.hero, catalog, calendar, now, dice })?;
        let new = self.battle.log.entries().iter().filter(|entry| entry.no > logged);
        Ok(Played { outcome, lines: new.map(|entry| entry.line.clone()).collect() })
    }

    /// Fails unless the action takes exactly these rolls.
    #[track_caller]
    pub fn play(&mut self, action: Move, rolls: &[&[f64]]) -> Played {
        let mut dice = Scripted::new(&rolls.concat());
        let played = self.act(action, &mut dice).unwrap();
        dice.assert_spent();
        played
    }

    /// Plays with these rolls, after which everyone misses.
    pub fn begin(&mut self, action: Move, rolls: &[&[f64]]) -> Played {
        self.act(action, &mut Scripted::new(&[&rolls.concat()[..], &[LOW; 8]].concat())).unwrap()
    }

    /// No refusal may depend on a roll, so it is given none.
    #[track_caller]
    pub fn refusal(&self, action: Move) -> Refusal {
        self.clone().act(action, &mut Scripted::new(&[])).err().expect("it was allowed")
    }

    pub fn allows(&self, action: Move) -> bool {
        self.clone().act(action, &mut Scripted::new(&[LOW; 16])).is_ok()
    }

    /// The hero's HP and the monster's.
    pub fn hp(&self) -> (i64, i64) {
        (self.hero.hp(), self.battle.monster_hp)
    }

    /// Each status of either side, with its rounds left.
    pub fn statuses(&self) -> Vec<(StatusKind, i64)> {
        let all = self.battle.player_statuses.all().iter().chain(self.battle.monster_statuses.all());
        all.map(|status| (status.kind, status.duration)).collect()
    }
}
