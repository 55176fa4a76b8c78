//! Something thrown, which flies in a straight line until it meets a monster.

use madang_core::{
    bounded::BoundedInt,
    time::{Millis, SECOND_MS},
};
use serde::{Deserialize, Serialize};

use super::{
    Milestone, Skirmish,
    effect::{Effect, MonsterHit},
    plane::Point,
};
use crate::{catalog::Look, combat::FightContext, vocabulary::attack_type::Element};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub(crate) skill_id: i64,
    pub(super) element: Element,
    pub(super) from: Point,
    /// Where it falls if it meets nothing.
    pub(super) to: Point,
    /// Thousandths a second.
    pub(crate) speed: i64,
    pub(super) thrown_at: Millis,
    pub(super) hit_radius: i64,
    pub(super) damage: i64,
    pub(super) stun_ms: i64,
    pub(super) look: Look,
    pub(super) impact_look: Look,
}

impl Projectile {
    /// Worked out from the throw each time, so that rounding does not add up.
    pub(crate) fn at(&self, clock: Millis) -> Point {
        self.from.towards(self.to, self.speed * (clock - self.thrown_at) / SECOND_MS)
    }

    /// Its whole flight.
    pub(crate) fn effect(&self) -> Effect {
        let flight_ms =
            (self.from.distance_squared(self.to).isqrt() * SECOND_MS + self.speed / 2) / self.speed;
        let look = Look { lifetime_ms: BoundedInt::nearest(flight_ms), ..self.look.clone() };
        Effect { to: Some(self.to.into()), ..Effect::new(&look, self.from, self.thrown_at) }
    }
}

impl Skirmish {
    pub(super) fn fly_projectiles(
        &mut self,
        context: &mut FightContext<'_>,
        milestones: &mut Vec<Milestone>,
    ) {
        for projectile in std::mem::take(&mut self.projectiles) {
            let at = projectile.at(self.clock);
            // Foes are in the order of their ids.
            match self.foes.iter().position(|foe| foe.hp > 0 && foe.at.is_within(projectile.hit_radius, at)) {
                _ if self.is_over() => self.projectiles.clear(),
                Some(index) => self.land(&projectile, index, context, milestones),
                None if at == projectile.to => {}
                None => self.projectiles.push(projectile),
            }
        }
    }

    fn land(
        &mut self,
        projectile: &Projectile,
        index: usize,
        context: &mut FightContext<'_>,
        milestones: &mut Vec<Milestone>,
    ) {
        let (foe, damage) = (&mut self.foes[index], projectile.damage);
        foe.stunned_until = foe.stunned_until.max(Some(self.clock + projectile.stun_ms));
        milestones.push(Milestone::Struck {
            hit: MonsterHit { monster_id: foe.id, damage, killed: foe.hp <= damage },
            effect: Effect::new(&projectile.impact_look, foe.at, self.clock),
        });
        self.hurt(index, damage, projectile.element, context, milestones);
    }
}
