//! Injuries lower the HP that a player can recover, until they heal or are treated.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize};

use madang_core::{
    dice::Dice,
    fingerprint::fingerprint,
    json::to_json,
    time::{Iso, MINUTE_MS, Millis},
};

use crate::vocabulary::{id::InjuryId, injury::Severity, lenient};

const MAX_CUT_PERCENT: i64 = 80;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Injury {
    #[serde(rename = "type")]
    pub severity: Severity,
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub occurred_at: Iso,
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    pub natural_heal_at: Option<Iso>,
    /// Absent from one that the old client wrote: see [`Self::id`].
    #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Option::is_none")]
    id: Option<InjuryId>,
}

impl Injury {
    pub fn new(severity: Severity, source: &str, now: Millis) -> Self {
        let natural_heal_at = severity.heals_after_minutes().map(|minutes| Iso(now + minutes * MINUTE_MS));
        Self { severity, occurred_at: Iso(now), source: Some(source.to_owned()), natural_heal_at, id: None }
    }

    /// The stored one, or else one that follows from the injury itself.
    pub fn id(&self) -> InjuryId {
        self.id.clone().unwrap_or_else(|| InjuryId(fingerprint(&[to_json(self).as_bytes()])))
    }

    /// As `profiles.injuries` holds it. A match's own copy has no id, so that older matches replay as recorded.
    pub fn with_id(&self) -> Self {
        Self { id: Some(self.id()), ..self.clone() }
    }
}

/// Reads a stored list. Of injuries that are alike, the later get ids that are stored with its next change.
pub fn read_all<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Injury>, D::Error> {
    let mut injuries: Vec<Injury> = lenient::valid_entries(input)?;
    let (mut ids, mut twins) = (BTreeSet::new(), 0);
    for injury in &mut injuries {
        let InjuryId(shared) = injury.id();
        while !ids.insert(injury.id()) {
            twins += 1;
            injury.id = Some(InjuryId(format!("{shared}-{twins}")));
        }
    }
    Ok(injuries)
}

pub fn recoverable_hp(max_hp: i64, injuries: impl IntoIterator<Item = Severity>) -> i64 {
    let cut: i64 = injuries.into_iter().map(Severity::cut_percent).sum();
    (max_hp * (100 - cut.min(MAX_CUT_PERCENT)) / 100).max(1)
}

/// The injury that a defeat leaves, if any.
pub fn roll(hp: i64, max_hp: i64, level_diff: i64, critical: bool, dice: &mut dyn Dice) -> Option<Severity> {
    if hp as f64 / max_hp as f64 > 0.3 {
        return None;
    }
    let by_level = match level_diff {
        5.. => 2.0,
        3..=4 => 1.5,
        1..=2 => 1.2,
        0 => 1.0,
        -1 => 0.7,
        -3..=-2 => 0.4,
        _ => 0.2,
    };
    let by_blow = if critical { 2.0 } else { 1.0 };
    let roll = dice.roll();
    let mut sum = 0.0;
    [Severity::Critical, Severity::Medium, Severity::Light].into_iter().find(|severity| {
        sum += severity.base_chance() * by_level * by_blow;
        roll < sum
    })
}
