//! The database saying no, for a rule that must hold on the Data API too. To a client it is a refusal like any other.

use serde::Deserialize;

use crate::{refusal::Refusal, time::Millis};

/// `madang.denial` in SQL makes it, and words it.
#[derive(Debug, Clone, Deserialize)]
pub struct Denial {
    code: DenialCode,
    message: String,
    until: Option<Millis>,
}

#[derive(Debug, Clone, Copy, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DenialCode {
    NoProfile,
    Banned,
    Muted,
    TooFast,
    OverBudget,
    InvalidMessage,
    InvalidName,
    NameTaken,
    NameReserved,
    AlreadyNamed,
    Blocked,
    TooManyBlocks,
    AlreadyReported,
    TooManyReports,
    UnknownMatch,
    Maintenance,
}

impl Refusal for Denial {
    fn code(&self) -> &'static str {
        self.code.into()
    }

    fn message(&self) -> String {
        self.message.clone()
    }

    fn until(&self) -> Option<Millis> {
        self.until
    }
}
