//! How bad an injury is, and what can treat it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Light,
    Medium,
    Critical,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "TreatmentMethod")]
pub enum Method {
    FirstAid,
    Herbalism,
    Surgery,
}

impl Severity {
    /// The share of the most HP that it takes away.
    pub fn cut_percent(self) -> i64 {
        match self {
            Self::Light => 10,
            Self::Medium => 25,
            Self::Critical => 50,
        }
    }

    pub fn base_chance(self) -> f64 {
        match self {
            Self::Light => 0.3,
            Self::Medium => 0.15,
            Self::Critical => 0.05,
        }
    }

    pub fn heals_after_minutes(self) -> Option<i64> {
        match self {
            Self::Light => Some(30),
            Self::Medium => Some(120),
            Self::Critical => None,
        }
    }

    pub fn is_treated_by(self, method: Method) -> bool {
        match self {
            Self::Light => true,
            Self::Medium => matches!(method, Method::Herbalism | Method::Surgery),
            Self::Critical => method == Method::Surgery,
        }
    }

    /// In the method that is used.
    pub fn proficiency_to_treat(self) -> i64 {
        match self {
            Self::Light => 0,
            Self::Medium => 20,
            Self::Critical => 50,
        }
    }
}
