//! A match as its row holds it: the format, the state and the journal.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    format::{self, FormatError, Match},
    journal::Journal,
    json::to_json,
};

#[derive(Debug, Clone, Deserialize)]
pub struct Document<State> {
    /// As it was stored. An opened state is always in the newest.
    pub format: u32,
    pub state: State,
    pub journal: Journal,
}

impl<M: Match> Document<M> {
    /// Opens a document of any released format.
    pub fn open(stored: &str) -> Result<Self, FormatError> {
        let document = match serde_json::from_str::<Self>(stored) {
            // Nearly every document is in the newest format, and is read in this one pass.
            Ok(document) if document.format == M::FORMAT => document,
            _ => {
                let Document { format, state, journal } = Document::unparsed::<M>(stored)?;
                let state = format::upgraded::<M>(state.get(), format, |upgrade| upgrade.state)?;
                Self { format, state: serde_json::from_str(&state)?, journal }
            }
        };
        document.state.check()?;
        Ok(document)
    }
}

impl<'a> Document<&'a RawValue> {
    /// With its state as the stored text.
    pub(crate) fn unparsed<M: Match>(stored: &'a str) -> Result<Self, FormatError> {
        // The format comes first: an unknown one may have changed everything else.
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        format::upgrades_from::<M>(serde_json::from_str::<Head>(stored)?.format)?;
        Ok(serde_json::from_str(stored)?)
    }
}

/// The text of a document. `state` is text already, because its step needs the fingerprint of those very bytes.
pub(crate) fn write(format: u32, state: &str, journal: &Journal) -> String {
    format!(r#"{{"format":{format},"state":{state},"journal":{}}}"#, to_json(journal))
}
