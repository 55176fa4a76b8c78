//! Casting each shape of skirmish skill.

use madang_core::{refusal::ensure, time::SECOND_MS};

use super::{
    Field, Milestone, Skirmish,
    effect::{Effect, MonsterHit},
    plane::{Point, UNIT},
    projectile::Projectile,
    ward::Ward,
};
use crate::{
    catalog::{Shape, SkirmishSkill, SkirmishSkillId},
    combat::FightContext,
    refusal::Refusal,
    vocabulary::numbers::floor,
};

/// What a cast did at once.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cast {
    pub hits: Vec<MonsterHit>,
    pub effects: Vec<Effect>,
    pub milestones: Vec<Milestone>,
}

impl Skirmish {
    pub fn cast<'a>(
        &mut self,
        id: SkirmishSkillId,
        target: Option<Point>,
        context: &mut FightContext<'a>,
    ) -> Result<(&'a SkirmishSkill, Cast), Refusal> {
        ensure(!self.is_over(), Refusal::NotInSkirmish)?;
        let skills = context.catalog.skirmish_skills.all();
        let skill = skills.iter().find(|skill| skill.id == id).ok_or(Refusal::UnknownSkill)?;
        ensure(self.ready_at.get(&id.get()).is_none_or(|&ready| ready <= self.clock), Refusal::OnCooldown)?;
        ensure(self.mana >= skill.mana.get() * UNIT, Refusal::NotEnoughMana)?;

        let rank = context.player.proficiencies.rank(skill.element);
        let damage = floor(skill.damage.real() * rank.multiplier());
        let scaled = |range: i64| range * UNIT * (100 + rank.speed()) / 100;
        let mut cast = Cast::default();
        match &skill.shape {
            Shape::Nearest { reach } => {
                let first =
                    self.nearest(self.player_at, scaled(reach.get()), &cast).ok_or(Refusal::NoTarget)?;
                self.hit(first, damage, skill, &mut cast, context);
            }
            Shape::Chain { reach, hop, targets, keep_percent, hop_look } => {
                let mut last =
                    self.nearest(self.player_at, scaled(reach.get()), &cast).ok_or(Refusal::NoTarget)?;
                let mut damage = damage;
                self.hit(last, damage, skill, &mut cast, context);
                for _ in 1..targets.get() {
                    let from = self.foes[last].at;
                    let Some(next) = self.nearest(from, hop.get() * UNIT, &cast) else { break };
                    let to = Some(self.foes[next].at.into());
                    cast.effects.push(Effect { to, ..Effect::new(hop_look, from, self.clock) });
                    last = next;
                    damage = damage * keep_percent.get() / 100;
                    self.hit(last, damage, skill, &mut cast, context);
                }
            }
            Shape::Zone { radius, tick_ms, ticks, speed_percent }
            | Shape::Quake { radius, tick_ms, ticks, speed_percent } => {
                let is_quake = matches!(skill.shape, Shape::Quake { .. });
                let field = Field {
                    skill_id: id.get(),
                    element: skill.element,
                    centre: if is_quake { self.player_at } else { target.ok_or(Refusal::TargetRequired)? },
                    radius: scaled(radius.get()),
                    opened_at: self.clock,
                    next_tick_at: self.clock + tick_ms.get(),
                    ends_at: self.clock + tick_ms.get() * ticks.get(),
                    tick_ms: tick_ms.get(),
                    tick_damage: damage * tick_ms.get() / SECOND_MS,
                    speed_percent: speed_percent.get(),
                    look: skill.look.clone(),
                };
                cast.effects.push(field.effect());
                self.fields.push(field);
            }
            Shape::Projectile { speed, reach, hit_radius, stun_ms, impact_look } => {
                let target = target.ok_or(Refusal::TargetRequired)?;
                let projectile = Projectile {
                    skill_id: id.get(),
                    element: skill.element,
                    from: self.player_at,
                    to: self.player_at.through(target, scaled(reach.get())).ok_or(Refusal::InvalidTarget)?,
                    speed: speed.get() * UNIT,
                    thrown_at: self.clock,
                    hit_radius: hit_radius.get() * UNIT,
                    damage,
                    stun_ms: stun_ms.get(),
                    look: skill.look.clone(),
                    impact_look: impact_look.clone(),
                };
                cast.effects.push(projectile.effect());
                self.projectiles.push(projectile);
            }
            Shape::Ward { duration_ms, defense, heal_per_second } => {
                ensure(self.wards.iter().all(|ward| ward.skill_id != id.get()), Refusal::AlreadyActive)?;
                cast.effects.push(Effect::new(&skill.look, self.player_at, self.clock));
                self.wards.push(Ward {
                    skill_id: id.get(),
                    raised_at: self.clock,
                    ends_at: self.clock + duration_ms.get(),
                    defense: defense.get(),
                    heal_per_second: heal_per_second.get(),
                    look: skill.look.clone(),
                });
            }
        }
        self.mana -= skill.mana.get() * UNIT;
        self.ready_at.insert(id.get(), self.clock + skill.cooldown_ms.get());
        Ok((skill, cast))
    }

    /// The nearest living monster that this cast has not hit. The lowest id wins a tie.
    fn nearest(&self, from: Point, reach: i64, cast: &Cast) -> Option<usize> {
        let unhit = |id: u8| cast.hits.iter().all(|hit| hit.monster_id != id);
        let targets = self.foes.iter().enumerate().filter(|(_, foe)| foe.hp > 0 && unhit(foe.id));
        let in_reach = targets.filter(|(_, foe)| foe.at.is_within(reach, from));
        in_reach.min_by_key(|(_, foe)| (foe.at.distance_squared(from), foe.id)).map(|(index, _)| index)
    }

    fn hit(
        &mut self,
        index: usize,
        damage: i64,
        skill: &SkirmishSkill,
        cast: &mut Cast,
        context: &mut FightContext<'_>,
    ) {
        self.hurt(index, damage, skill.element, context, &mut cast.milestones);
        let foe = &self.foes[index];
        cast.hits.push(MonsterHit { monster_id: foe.id, damage, killed: foe.hp == 0 });
        cast.effects.push(Effect::new(&skill.look, foe.at, self.clock));
    }
}
