//! How a match is stored: a small document, and one step for each commit that changed it.
//!
//! A step holds the command and whatever it read from outside that the step before had not seen.
//! So a replay needs no live table. Steps are hash-chained, and each notes the state it led to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    RULES_HASH,
    actions::Command,
    dice::Seed,
    duel::Challenge,
    fingerprint,
    id::PlayerId,
    map_of,
    mud::player::Player,
    play::{Context, Played},
    scene::{Fight, Scene, WorldSettings},
    time::Millis,
    to_json,
    word::{dictionary::Edits, room::Room},
};

/// Rises when a stored document or step can no longer be read as it is.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Document<T> {
    pub format: u32,
    pub state: T,
    pub journal: Journal,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// Of the last commit. Time never runs backwards for a match.
    pub at: Millis,
    pub steps: u32,
    pub chain: String,
    /// The versions at which the steps so far left the players.
    versions: Versions,
    surroundings: String,
    edits_revision: i64,
}

pub type Versions = BTreeMap<PlayerId, i64>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    pub at: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<PlayerId>,
    /// Absent where the match only settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<RecordedCommand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    /// As loaded, if they were changed from elsewhere.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<Surroundings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Edits>,
    /// The fingerprint of the state that it led to.
    pub state: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedCommand {
    pub function: String,
    pub body: Box<RawValue>,
}

/// What the first step started from.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Opening {
    pub seed: Seed,
    pub challenges: Vec<Challenge>,
    pub room: Option<Room>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Surroundings {
    pub world: WorldSettings,
    pub rules: String,
    /// The catalog's hash for a fight, the dictionary's for a word game.
    pub content: String,
    /// False in steps from a release that had no passive skills, which therefore replay without them.
    #[serde(default)]
    pub passives: bool,
}

/// A match, ready to store.
#[derive(Debug, Clone)]
pub struct Record {
    pub document: String,
    pub journal: Journal,
    /// Absent for a room between games.
    pub step: Option<String>,
}

pub fn link(chain: &str, step: &str) -> String {
    fingerprint(&[chain.as_bytes(), step.as_bytes()])
}

/// One decision, with all that went into it.
pub struct Recorder<'a> {
    pub loaded: &'a Scene,
    pub versions: &'a Versions,
    pub edits_revision: i64,
    pub command: Option<&'a dyn Command>,
    pub context: Context<'a>,
    pub played: &'a Played,
}

impl Recorder<'_> {
    /// `None` if the fight is as it was loaded.
    pub fn fight(&self, journal: &Journal) -> Option<Record> {
        let Played { scene, moved, touched, .. } = self.played;
        let fight: &Fight = scene.fight.as_ref().filter(|_| scene.fight != self.loaded.fight)?;
        let opens = self.loaded.fight.as_ref().is_none_or(|old| old.id != fight.id);
        let mut journal = if opens { Journal::default() } else { journal.clone() };

        let fighters = || self.loaded.players.iter().filter(|player| fight.players.contains(&player.id));
        let version = |id: PlayerId| self.versions.get(&id).copied();
        let mut step = self.step(
            moved.fight,
            opens,
            &mut journal,
            self.context.readings.world,
            &self.context.catalog.hash,
        );
        step.players = fighters()
            .filter(|it| journal.versions.get(&it.id).copied() != version(it.id))
            .cloned()
            .collect();
        // A command that is no move, such as a potion in a skirmish, is not replayed: the next step takes a copy.
        let followed = fighters().filter(|_| moved.fight || !moved.players);
        journal.versions = map_of(
            followed.filter_map(|it| Some((it.id, version(it.id)? + i64::from(touched.contains(&it.id))))),
        );
        Some(self.record(to_json(fight), journal, Some(step)))
    }

    /// `None` if the room is as it was loaded.
    pub fn room(&self, journal: &Journal) -> Option<Record> {
        let room = self.played.scene.room.as_ref().filter(|_| self.played.scene.room != self.loaded.room)?;
        let was_playing = self.loaded.room.as_ref().is_some_and(|old| old.game.is_some());
        let mut journal = if was_playing { journal.clone() } else { Journal::default() };
        let step = (was_playing || room.game.is_some()).then(|| {
            let content = self.context.dictionary.map_or("", |dictionary| dictionary.hash);
            let mut step = self.step(
                self.played.moved.room,
                !was_playing,
                &mut journal,
                WorldSettings::default(),
                content,
            );
            if let Some(opening) = &mut step.opening {
                opening.room.clone_from(&self.loaded.room);
            }
            if std::mem::replace(&mut journal.edits_revision, self.edits_revision) != self.edits_revision {
                step.edits = Some(self.context.edits.clone());
            }
            step
        });
        Some(self.record(to_json(room), journal, step))
    }

    fn step(
        &self,
        commanded: bool,
        opens: bool,
        journal: &mut Journal,
        world: WorldSettings,
        content: &str,
    ) -> Step {
        let surroundings =
            Surroundings { world, rules: RULES_HASH.to_owned(), content: content.to_owned(), passives: true };
        let seen =
            std::mem::replace(&mut journal.surroundings, fingerprint(&[to_json(&surroundings).as_bytes()]));
        let command = self.command.filter(|_| commanded).and_then(|command| {
            let body = RawValue::from_string(command.canonical()).ok()?;
            Some(RecordedCommand { function: command.function().to_owned(), body })
        });
        let challenges = || self.loaded.challenges.clone();
        Step {
            at: self.context.now,
            caller: self.context.caller,
            command,
            opening: opens.then(|| Opening {
                seed: self.context.entropy,
                challenges: challenges(),
                room: None,
            }),
            players: Vec::new(),
            surroundings: (seen != journal.surroundings).then_some(surroundings),
            edits: None,
            state: String::new(),
        }
    }

    fn record(&self, state: String, mut journal: Journal, step: Option<Step>) -> Record {
        let step = step.map(|step| to_json(&Step { state: fingerprint(&[state.as_bytes()]), ..step }));
        if let Some(step) = &step {
            (journal.steps, journal.chain) = (journal.steps + 1, link(&journal.chain, step));
        }
        journal.at = self.context.now;
        // The state is already text, and is the largest part.
        let document = format!(r#"{{"format":{FORMAT},"state":{state},"journal":{}}}"#, to_json(&journal));
        Record { document, journal, step }
    }
}
