//! A row of the skill and spell tables: what one action costs and does in a [`ScriptedBattle`].

use std::collections::BTreeSet;

use madang_rules::mud::{
    battle::{Ending, Move},
    vocabulary::status::StatusKind,
};

use super::{
    measure::{Measure, Moment},
    scripted_battle::{EVEN, HIGH, HIT, LOW, MISS, ScriptedBattle},
};

#[derive(Clone)]
pub struct Row {
    pub id: &'static str,
    /// SP or MP.
    pub cost: i64,
    setup: fn(&mut ScriptedBattle),
    rolls: Vec<f64>,
    damage: Option<i64>,
    hits: Option<(usize, usize)>,
    hp_change: i64,
    /// Each costs 1 stamina.
    pub rounds: i64,
    status: Option<(StatusKind, i64)>,
    status_chance: Option<f64>,
    readings: Vec<(Measure, f64)>,
    sequel: Option<fn(ScriptedBattle)>,
}

/// An action with no hit roll.
pub fn act(id: &'static str, cost: i64) -> Row {
    Row {
        id,
        cost,
        setup: |_| {},
        rolls: Vec::new(),
        damage: None,
        hits: None,
        hp_change: 0,
        rounds: 1,
        status: None,
        status_chance: None,
        readings: Vec::new(),
        sequel: None,
    }
}

/// An attack, and the damage of its plain hit.
pub fn hit(id: &'static str, cost: i64, damage: i64) -> Row {
    act(id, cost).rolling(HIT, damage)
}

impl Row {
    pub fn when(self, setup: fn(&mut ScriptedBattle)) -> Self {
        Self { setup, ..self }
    }

    pub fn rolling(self, rolls: &[f64], damage: i64) -> Self {
        Self { rolls: rolls.into(), damage: Some(damage), ..self }
    }

    pub fn times(self, least: usize, most: usize) -> Self {
        Self { hits: Some((least, most)), ..self }
    }

    pub fn changes_hp(self, hp_change: i64) -> Self {
        Self { hp_change, ..self }
    }

    pub fn takes(self, rounds: i64) -> Self {
        Self { rounds, ..self }
    }

    pub fn leaves(self, kind: StatusKind, rounds: i64, readings: &[(Measure, f64)]) -> Self {
        Self { status: Some((kind, rounds)), readings: readings.into(), ..self }
    }

    pub fn percent(self, chance: f64) -> Self {
        Self { status_chance: Some(chance), ..self }
    }

    /// Goes on from where the action left the battle.
    pub fn then(self, sequel: fn(ScriptedBattle)) -> Self {
        Self { sequel: Some(sequel), ..self }
    }

    fn reading(&self, wanted: fn(Measure) -> bool) -> Option<i64> {
        self.readings.iter().find(|(measure, _)| wanted(*measure)).map(|(_, read)| *read as i64)
    }

    /// Returns the battle before the action and after it.
    pub fn check(&self, scripted: ScriptedBattle, action: Move<'static>) -> (ScriptedBattle, ScriptedBattle) {
        // The dice fail a test without knowing the row.
        println!("{}", self.id);
        let does_something = self.damage.is_some() || self.hp_change != 0 || self.sequel.is_some();
        assert!(does_something || !self.readings.is_empty(), "{} expects nothing", self.id);
        let scripted = scripted.with(self.setup);
        let after = match self.hits {
            None => self.check_landed(&scripted, action, &self.rolls, 1),
            Some((least, most)) => {
                let rolls = |count, roll| [&[HIGH, HIGH, roll][..], &vec![EVEN; count]].concat();
                self.check_landed(&scripted, action, &rolls(least, LOW), least);
                self.check_landed(&scripted, action, &rolls(most, HIGH), most)
            }
        };
        if self.rolls.starts_with(HIT) {
            let mut missed = scripted.clone();
            let played = missed.play(action, &vec![MISS; self.rounds as usize + 1]);
            assert_eq!(
                (played.outcome.damage, missed.hp().1),
                (Some(0), scripted.hp().1),
                "{} missing",
                self.id
            );
            assert_eq!(missed.statuses(), [], "{} missing", self.id);
        }
        if let Some(chance) = self.status_chance.filter(|&chance| chance < 100.0) {
            let mut unlucky = scripted.clone();
            unlucky.play(action, &[&self.rolls, &[chance / 100.0 + 0.001], MISS]);
            assert_eq!(unlucky.statuses(), [], "{} failing its chance", self.id);
        }
        self.sequel.inspect(|sequel| sequel(after.clone()));
        (scripted, after)
    }

    fn check_landed(
        &self,
        scripted: &ScriptedBattle,
        action: Move<'static>,
        rolls: &[f64],
        strikes: usize,
    ) -> ScriptedBattle {
        let (id, (hero_hp, monster_hp)) = (self.id, scripted.hp());
        let preparing = vec![LOW; self.rounds as usize - 1];
        let lucky = self.status_chance.map(|chance| chance / 100.0 - 0.001);
        let rolls = [&preparing, rolls, lucky.as_slice()].concat();
        let damage = self.damage.map(|damage| damage * strikes as i64);
        let kills = damage >= Some(monster_hp);
        let disables = self.reading(|measure| matches!(measure, Measure::FoeActs)) == Some(0);
        let tick = self.reading(|measure| matches!(measure, Measure::Tick)).unwrap_or(0);

        let mut after = scripted.clone();
        let played = after.play(action, &[&rolls, if kills || disables { &[] } else { MISS }]);
        assert_eq!(played.outcome.damage, damage, "{id}");
        assert_eq!(after.hp(), (hero_hp + self.hp_change, monster_hp - damage.unwrap_or(0) - tick), "{id}");
        assert_eq!(matches!(after.battle.ending, Some(Ending::Victory(_))), kills, "{id}");
        assert_eq!(after.battle.round, scripted.battle.round + self.rounds - i64::from(kills), "{id}");
        assert_eq!(after.statuses(), self.status.as_slice(), "{id}");
        if let Some((_, rounds)) = self.status {
            Moment { scripted: scripted.clone(), action, rolls }.assert_lasts(rounds, &self.readings, id);
        }
        after
    }
}

#[track_caller]
pub fn assert_covers<'a>(
    rows: impl Iterator<Item = &'a str>,
    catalog: impl Iterator<Item = &'a str>,
    count: usize,
) {
    let listed: BTreeSet<_> = catalog.collect();
    assert_eq!(rows.collect::<BTreeSet<_>>(), listed);
    assert_eq!(listed.len(), count);
}
