use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::bounded::BoundedInt;

use crate::vocabulary::{
    attack_type::Element,
    numbers::{Amount, Fraction},
};

pub type SkirmishSkillId = BoundedInt<0, 1_000_000>;
type Distance = BoundedInt<1, 3000>;
type DurationMs = BoundedInt<50, 180_000>;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(!deny_unknown_fields)]
pub struct SkirmishSkill {
    pub id: SkirmishSkillId,
    pub name_ko: String,
    pub element: Element,
    /// For a zone or a quake, the damage of one second.
    pub damage: Amount,
    pub mana: BoundedInt<0, 100>,
    pub cooldown_ms: DurationMs,
    pub shape: Shape,
    /// Drawn on each monster hit, over the zone, on the projectile, or on the warded player.
    pub look: Look,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[schemars(rename = "SkirmishShape")]
pub enum Shape {
    Nearest {
        reach: Distance,
    },
    Chain {
        reach: Distance,
        hop: Distance,
        targets: BoundedInt<1, 8>,
        keep_percent: BoundedInt<0, 100>,
        hop_look: Look,
    },
    Zone {
        radius: Distance,
        tick_ms: DurationMs,
        ticks: BoundedInt<1, 100>,
        speed_percent: BoundedInt<0, 100>,
    },
    /// A zone where the caster stands.
    Quake {
        radius: Distance,
        tick_ms: DurationMs,
        ticks: BoundedInt<1, 100>,
        speed_percent: BoundedInt<0, 100>,
    },
    Projectile {
        /// Units a second.
        speed: BoundedInt<20, 3000>,
        reach: Distance,
        hit_radius: Distance,
        stun_ms: BoundedInt<0, 180_000>,
        impact_look: Look,
    },
    Ward {
        duration_ms: DurationMs,
        defense: Amount,
        heal_per_second: Amount,
    },
}

/// How the client draws an effect.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    #[serde(rename = "type")]
    pub kind: String,
    pub lifetime_ms: DurationMs,
    /// Red, green and blue.
    pub color: [Fraction; 3],
    /// At the start and at the end of the lifetime.
    pub alpha: [Fraction; 2],
}
