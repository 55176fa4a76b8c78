//! A match's history: one step for each commit that changed it.
//!
//! A step holds the command and whatever it read from outside that the step before had not seen, so a replay
//! needs no live table. Steps are hash-chained, and each notes the state that it led to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    dice::Seed,
    fingerprint::fingerprint,
    format::{self, FIRST_FORMAT, FormatError, Match},
    id::PlayerId,
    json::to_json,
    time::Millis,
};

/// What a document keeps of its steps, so that the next can be written without reading them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// Of the last commit. Time never runs backwards for a match.
    pub at: Millis,
    pub steps: u32,
    /// The fingerprint of all the steps, in order.
    pub chain: String,
    /// For a game that reads players' rows: the versions at which the steps so far left them.
    pub versions: BTreeMap<PlayerId, i64>,
    /// The fingerprint of the last [`Environment`] that a step recorded.
    #[serde(rename = "surroundings")]
    environment: String,
    /// For a game whose content the operator edits live: the revision that a step last copied.
    pub edits_revision: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Step<M: Match> {
    /// The format in which it was written.
    #[serde(default = "first_format", skip_serializing_if = "is_first_format")]
    pub format: u32,
    pub at: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<PlayerId>,
    /// Absent where the match only settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<RecordedCommand>,
    /// Only in the first step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening<M::Setup>>,
    /// Absent where it is as in the step before.
    #[serde(rename = "surroundings", skip_serializing_if = "Option::is_none")]
    pub environment: Option<Environment<M::Settings>>,
    /// [`Self::read`] reads these apart, since serde cannot read raw JSON inside a flattened field.
    #[serde(flatten, skip_deserializing)]
    pub inputs: M::Inputs,
    /// The fingerprint of the state that it led to, as its format writes that state.
    pub state: String,
}

fn first_format() -> u32 {
    FIRST_FORMAT
}

fn is_first_format(format: &u32) -> bool {
    *format == FIRST_FORMAT
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedCommand {
    pub function: String,
    pub body: Box<RawValue>,
}

/// What the first step started from.
#[derive(Serialize, Deserialize)]
pub struct Opening<Setup> {
    pub seed: Seed,
    #[serde(flatten)]
    pub setup: Setup,
}

/// What a step ran under.
#[derive(Serialize, Deserialize)]
pub struct Environment<Settings> {
    /// The fingerprint of the rules' source.
    pub rules: String,
    /// The fingerprint of the game's compiled content.
    pub content: String,
    #[serde(flatten)]
    pub settings: Settings,
}

/// For a game that has no [`Match::Setup`], [`Match::Settings`] or [`Match::Inputs`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Nothing {}

impl<M: Match> Step<M> {
    /// Reads a step of any released format, in the newest one's shape.
    pub fn read(stored: &str) -> Result<Self, FormatError> {
        #[derive(Deserialize)]
        struct Head {
            #[serde(default = "first_format")]
            format: u32,
        }
        let Head { format } = serde_json::from_str(stored)?;
        let json = format::upgraded::<M>(stored, format, |upgrade| upgrade.step)?;
        Ok(Self { inputs: serde_json::from_str(&json)?, ..serde_json::from_str(&json)? })
    }
}

/// The chain after one more step.
pub fn link(chain: &str, step: &str) -> String {
    fingerprint(&[chain.as_bytes(), step.as_bytes()])
}

impl Journal {
    /// Adds a step, less an environment that the steps before it have recorded. Returns the text to store.
    pub(crate) fn append<M: Match>(&mut self, mut step: Step<M>) -> String {
        let environment = fingerprint(&[to_json(&step.environment).as_bytes()]);
        if environment == self.environment {
            step.environment = None;
        }
        let text = to_json(&step);
        self.environment = environment;
        self.steps += 1;
        self.chain = link(&self.chain, &text);
        text
    }
}
