//! What a cast hit, and what a client draws for it.

use madang_core::time::Millis;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Field,
    plane::{Point, Position, in_units},
};
use crate::catalog::Look;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    #[serde(flatten)]
    pub look: Look,
    #[serde(flatten)]
    pub at: Position,
    /// The other end of a line, or where a projectile falls if it meets nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Position>,
    /// A zone's radius over 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    pub started_at: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MonsterHit {
    pub monster_id: u8,
    pub damage: i64,
    pub killed: bool,
}

impl Effect {
    pub(crate) fn new(look: &Look, at: Point, started_at: Millis) -> Self {
        Self { look: look.clone(), at: at.into(), to: None, scale: None, started_at }
    }
}

impl Field {
    pub(crate) fn effect(&self) -> Effect {
        Effect {
            scale: Some(in_units(self.radius) / 100.0),
            ..Effect::new(&self.look, self.centre, self.opened_at)
        }
    }
}
