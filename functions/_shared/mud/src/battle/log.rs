//! What happened in a battle, as facts. `wording` turns them into sentences.

use serde::{Deserialize, Serialize};

use crate::{
    combat::{hit::HitResult, stance::Stance},
    vocabulary::{attack_type::Weapon, status::StatusKind},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Player,
    Monster,
}

/// What a strike was made with: a weapon, or a skill or spell by its name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StruckWith {
    Weapon(Weapon),
    Named(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    Began,
    Struck {
        with: StruckWith,
        result: HitResult,
        damage: i64,
    },
    WasStruck {
        result: HitResult,
        damage: i64,
    },
    Preparing {
        name: String,
    },
    Used {
        name: String,
    },
    TookStance(Stance),
    Healed(i64),
    Gained(StatusKind),
    Resisted(StatusKind),
    Ticked {
        on: Side,
        status: StatusKind,
        damage: i64,
    },
    LostTurn(Side),
    Reflected(i64),
    Countered(i64),
    Recoiled(i64),
    Slain,
    FailedToSlay(i64),
    Cleansed,
    SavedFromDeath,
    FailedToFlee,
    Fled,
    Abandoned,
    Won {
        exp: i64,
        gold: i64,
    },
    Lost,
    MonsterUsed {
        name: String,
    },
    MonsterAnnounced {
        name: String,
    },
    MonsterInterrupted {
        name: String,
    },
    MonsterHealed(i64),
    MonsterGained(StatusKind),
    /// The player got a debuff.
    Suffered(StatusKind),
    Deflected(i64),
}
