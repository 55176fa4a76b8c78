//! Someone in a room.

use madang_core::{id::PlayerId, time::Millis};
use serde::{Deserialize, Serialize};

use crate::computer::ComputerLevel;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    pub computer: Option<ComputerLevel>,
    pub ready: bool,
    pub last_seen: Millis,
}
