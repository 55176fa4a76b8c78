//! Format versions: how a release reads what earlier releases stored.

use std::fmt;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

pub const FIRST_FORMAT: u32 = 1;

/// The state of one match, and what its steps record besides their commands.
pub trait Match: Serialize + DeserializeOwned + PartialEq {
    /// The first takes format 1 to 2, the next 2 to 3, and so on. A released one is never edited.
    const UPGRADES: &'static [Upgrade];
    /// The newest, which is the one that is written.
    const FORMAT: u32 = FIRST_FORMAT + Self::UPGRADES.len() as u32;

    /// What the first step started from, besides the seed.
    type Setup: Serialize + DeserializeOwned;
    /// The operator's settings that the rules read. A step records them when they have changed.
    type Settings: Serialize + DeserializeOwned;
    /// Whatever else a step read that the steps before it had not.
    type Inputs: Serialize + DeserializeOwned + Default;

    /// What the rules take for granted and the types cannot say, such as that an index is in range.
    fn check(&self) -> Result<(), &'static str> {
        Ok(())
    }
}

/// Turns the JSON of one format into that of the next, or says what it lacks.
pub type Rewrite = fn(&mut Map<String, Value>) -> Result<(), &'static str>;

/// From one format to the next.
pub struct Upgrade {
    /// Of a document's `state`.
    pub state: Rewrite,
    /// Of a whole step, for a replay. Stored steps themselves are never rewritten.
    pub step: Rewrite,
}

/// Why a document or a step cannot be opened.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FormatError {
    /// As after a rollback. A later release may read it.
    Unknown {
        format: u32,
        newest: u32,
    },
    Damaged(String),
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { format, newest } => {
                write!(f, "it has format {format}, and the newest that this release reads is {newest}")
            }
            Self::Damaged(problem) => write!(f, "it is damaged: {problem}"),
        }
    }
}

impl From<serde_json::Error> for FormatError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<&str> for FormatError {
    fn from(problem: &str) -> Self {
        Self::Damaged(problem.to_owned())
    }
}

/// The upgrades that lead from `format` to the newest, in order.
pub(crate) fn upgrades_from<M: Match>(format: u32) -> Result<&'static [Upgrade], FormatError> {
    let already_applied = format.checked_sub(FIRST_FORMAT);
    let remaining = already_applied.and_then(|count| M::UPGRADES.get(count as usize..));
    remaining.ok_or(FormatError::Unknown { format, newest: M::FORMAT })
}

/// `json`, which has `format`, in the newest format. `part` chooses the rewrite for a state or for a step.
pub(crate) fn upgraded<M: Match>(
    json: &str,
    format: u32,
    part: fn(&Upgrade) -> Rewrite,
) -> Result<String, FormatError> {
    let upgrades = upgrades_from::<M>(format)?;
    if upgrades.is_empty() {
        return Ok(json.to_owned());
    }
    let mut fields = serde_json::from_str(json)?;
    for upgrade in upgrades {
        part(upgrade)(&mut fields)?;
    }
    Ok(Value::Object(fields).to_string())
}
