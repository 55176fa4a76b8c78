//! Measures a battle from outside, by playing copies of it with chosen rolls.

use madang_rules::mud::{
    battle::{Move, log::Line},
    combat::hit::HitResult,
    vocabulary::attack_type::Element,
};

use super::scripted_battle::{ATTACK, EVEN, HIGH, HIT, IDLE, MISS, ONE_HIT, Played, ScriptedBattle};

/// Chances are in percent, and a yes is 1.
#[derive(Debug, Clone, Copy)]
pub enum Measure {
    // Of the hero's next round.
    /// A basic strike's damage.
    Blow,
    Fireball,
    LightningBolt,
    Crit,
    SecondStrike,
    FoeDodge,
    FoeBlock,
    /// The ticks that follow a basic strike.
    Venom,
    Regen,
    CanFlee,
    // Of the rest of this round.
    /// What the ogre's hit takes.
    Hurt,
    /// The same, from an ogre of that element.
    HurtBy(Element),
    FoeMiss,
    Dodge,
    Block,
    FreeStrike,
    Tick,
    Reflected,
    FoeActs,
}

/// A round about to be played, with the rolls of the hero's part in it.
#[derive(Clone)]
pub struct Moment {
    pub scripted: ScriptedBattle,
    pub action: Move<'static>,
    pub rolls: Vec<f64>,
}

/// The percentage of rolls, to a tenth, below which `holds` is true.
fn chance(holds: impl Fn(f64) -> bool) -> f64 {
    let tenths: Vec<f64> = (0..1000).map(f64::from).collect();
    tenths.partition_point(|tenth| holds((tenth + 0.5) / 1000.0)) as f64 / 10.0
}

/// The chance of one result of a hit roll.
fn share(wanted: HitResult, result_of: impl Fn(f64) -> HitResult) -> f64 {
    let place = |result: HitResult| result as u8;
    chance(|roll| place(result_of(roll)) <= place(wanted))
        - chance(|roll| place(result_of(roll)) < place(wanted))
}

impl Played {
    /// The hero's strikes.
    pub fn strikes(&self) -> Vec<(HitResult, i64)> {
        let strike = |line: &Line| match *line {
            Line::Struck { result, damage, .. } => Some((result, damage)),
            _ => None,
        };
        self.lines.iter().filter_map(strike).collect()
    }

    fn monster_attack(&self) -> Option<HitResult> {
        self.lines.iter().rev().find_map(|line| match *line {
            Line::WasStruck { result, .. } => Some(result),
            _ => None,
        })
    }
}

impl Moment {
    pub fn idle(scripted: ScriptedBattle) -> Self {
        Self { scripted, action: IDLE, rolls: Vec::new() }
    }

    fn answered_by(&self, monster_rolls: &[&[f64]]) -> (ScriptedBattle, Played) {
        let mut scripted = self.scripted.clone();
        let played = scripted.begin(self.action, &[&self.rolls, &monster_rolls.concat()]);
        (scripted, played)
    }

    /// The round after this one, if the monster missed.
    pub fn next(&self) -> Self {
        Self::idle(self.answered_by(&[MISS]).0)
    }

    pub fn read(&self, measure: Measure) -> f64 {
        let (after, played) = self.answered_by(&[MISS]);
        let then = |action: Move, rolls: &[f64]| after.clone().begin(action, &[rolls]).strikes();
        let monster_attack = |roll: f64| self.answered_by(&[&[roll]]).1.monster_attack().unwrap();
        let flat_damage = |before: &ScriptedBattle, after: &ScriptedBattle, played: &Played| {
            before.hp().1 - after.hp().1 - played.outcome.damage.unwrap_or(0)
        };
        let whole = match measure {
            Measure::Crit => return chance(|roll| then(ATTACK, &[HIGH, roll])[0].0 == HitResult::Critical),
            Measure::SecondStrike => {
                return chance(|roll| then(ATTACK, &[HIGH, HIGH, EVEN, roll]).len() == 2);
            }
            Measure::FoeDodge => return share(HitResult::Dodged, |roll| then(ATTACK, &[roll])[0].0),
            Measure::FoeBlock => return share(HitResult::Blocked, |roll| then(ATTACK, &[roll])[0].0),
            Measure::FoeMiss => return share(HitResult::Missed, monster_attack),
            Measure::Dodge => return share(HitResult::Dodged, monster_attack),
            Measure::Block => return share(HitResult::Blocked, monster_attack),
            Measure::FreeStrike => {
                return chance(|roll| self.answered_by(&[HIT, &[roll], HIT]).0.hp().1 == after.hp().1 - 100);
            }
            Measure::HurtBy(element) => {
                let scripted =
                    self.scripted.clone().with(|scripted| scripted.battle.monster.element = Some(element));
                return Self { scripted, ..self.clone() }.read(Measure::Hurt);
            }
            Measure::Blow => then(ATTACK, HIT)[0].1,
            Measure::Fireball => then(Move::Spell("fireball"), HIT)[0].1,
            Measure::LightningBolt => then(Move::Spell("lightning_bolt"), HIT)[0].1,
            Measure::Venom => {
                let mut later = after.clone();
                let played = later.begin(ATTACK, &[ONE_HIT]);
                flat_damage(&after, &later, &played)
            }
            Measure::Regen => Self::idle(after.clone()).next().scripted.hp().0 - after.hp().0,
            Measure::CanFlee => after.allows(Move::Flee).into(),
            Measure::Hurt => after.hp().0 - self.answered_by(&[HIT]).0.hp().0,
            Measure::Tick => flat_damage(&self.scripted, &after, &played),
            Measure::Reflected => after.hp().1 - self.answered_by(&[HIT]).0.hp().1,
            Measure::FoeActs => played.monster_attack().is_some().into(),
        };
        whole as f64
    }

    /// The readings hold for exactly `rounds` rounds from this one, and are then as in a plain battle.
    #[track_caller]
    pub fn assert_lasts(&self, rounds: i64, readings: &[(Measure, f64)], name: &str) {
        let mut moment = self.clone();
        for round in 1..=rounds + 1 {
            for &(measure, changed) in readings {
                let (read, expected) =
                    (moment.read(measure), if round > rounds { measure.plain() } else { changed });
                assert!(
                    (read - expected).abs() < 0.01,
                    "{name}, round {round}: {measure:?} is {read}, not {expected}"
                );
            }
            moment = moment.next();
        }
    }
}

impl Measure {
    pub const ALL: [Self; 19] = {
        use Measure::*;
        [
            Blow,
            Fireball,
            LightningBolt,
            Crit,
            SecondStrike,
            FoeDodge,
            FoeBlock,
            Venom,
            Regen,
            CanFlee,
            Hurt,
            HurtBy(Element::Fire),
            FoeMiss,
            Dodge,
            Block,
            FreeStrike,
            Tick,
            Reflected,
            FoeActs,
        ]
    };

    /// With no status in force.
    pub fn plain(self) -> f64 {
        match self {
            Self::Blow | Self::Fireball | Self::LightningBolt | Self::Hurt | Self::HurtBy(_) => 100.0,
            Self::Crit => 9.5,
            Self::SecondStrike => 20.0,
            Self::FoeDodge => 11.0,
            Self::FoeBlock => 8.0,
            Self::FoeMiss => 10.0,
            Self::Dodge => 17.4,
            Self::Block => 14.6,
            Self::CanFlee | Self::FoeActs => 1.0,
            Self::Venom | Self::Regen | Self::FreeStrike | Self::Tick | Self::Reflected => 0.0,
        }
    }
}

/// For a status that changes nothing in a battle.
pub fn unchanged() -> Vec<(Measure, f64)> {
    Measure::ALL.map(|measure| (measure, measure.plain())).into()
}

pub const DISABLED: &[(Measure, f64)] = &[(Measure::FoeActs, 0.0)];
