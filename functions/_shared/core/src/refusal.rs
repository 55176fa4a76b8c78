//! A game saying no. A refusal costs nothing and changes nothing.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{json::to_json, time::Millis};

/// Each game has an enum of its own.
pub trait Refusal {
    /// Stable, for a client to branch on.
    fn code(&self) -> &'static str;
    /// Korean, for the player.
    fn message(&self) -> String;
    /// When it may be tried again, if waiting is all that it takes.
    fn until(&self) -> Option<Millis> {
        None
    }

    /// What an operator would want counted about it.
    fn tally(&self) -> Option<Tally> {
        None
    }
}

/// One more of something that `madang_commit` counts. It is stored with no player's id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub name: &'static str,
    pub value: String,
}

pub fn ensure<R>(holds: bool, otherwise: R) -> Result<(), R> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What every reply with `success: false` has.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Failure {
    #[schemars(extend("const" = false))]
    success: bool,
    /// Stable. Branch on this.
    pub code: &'static str,
    /// Korean, for the player.
    pub message: String,
    /// When it may be tried again, if waiting is all that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Millis>,
}

impl Failure {
    pub fn new(code: &'static str, message: String) -> Self {
        Self { success: false, code, message, until: None }
    }

    pub fn of(refusal: &impl Refusal) -> Self {
        Self { until: refusal.until(), ..Self::new(refusal.code(), refusal.message()) }
    }

    /// The reply's JSON, with the fields of `details` after the common ones.
    pub fn to_json_with(&self, details: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Detailed<'a, D> {
            #[serde(flatten)]
            failure: &'a Failure,
            #[serde(flatten)]
            details: &'a D,
        }
        to_json(&Detailed { failure: self, details })
    }
}
