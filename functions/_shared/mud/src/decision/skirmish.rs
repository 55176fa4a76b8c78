//! Running a skirmish, and announcing what came of it.

use madang_core::time::Millis;

use super::Decision;
use crate::{
    combat::FightContext,
    event::PlayerEvent,
    fight::{Fight, FightKind},
    refusal::Refusal,
    skirmish::{Milestone, Skirmish, effect::Effect},
    view::skirmish::SkirmishState,
};

impl Decision<'_> {
    pub(crate) fn start_skirmish(&mut self, monster_id: &str, count: u8) -> Result<(), Refusal> {
        let (pays, edition) = (self.stored.world.skirmish_rewards, self.stored.edition);
        self.begin_fight(vec![self.caller()?], |context| {
            Ok(FightKind::Skirmish(Skirmish::start(monster_id, count, pays, edition, context)?.into()))
        })?;
        self.announce_skirmish(Vec::new());
        Ok(())
    }

    /// The caller's live skirmish. Follow a change with [`Self::announce_skirmish`].
    pub(crate) fn skirmish(&mut self) -> Result<(&mut Skirmish, FightContext<'_>), Refusal> {
        match self.fight_at(self.context.now) {
            Some((FightKind::Skirmish(skirmish), context)) => Ok((skirmish, context)),
            _ => Err(Refusal::NotInSkirmish),
        }
    }

    pub(crate) fn leave_skirmish(&mut self) -> Result<(), Refusal> {
        let (skirmish, mut context) = self.skirmish()?;
        skirmish.leave(&mut context)?;
        self.announce_skirmish(Vec::new());
        Ok(())
    }

    /// Without a command, only projectiles' hits, kills and the end are announced.
    pub(super) fn advance_skirmish(&mut self, until: Millis) {
        let Some((FightKind::Skirmish(skirmish), mut context)) = self.fight_at(until) else { return };
        let milestones = skirmish.advance(&mut context);
        self.announce_milestones(&milestones);
        if milestones.contains(&Milestone::Ended) {
            self.announce_skirmish(Vec::new());
        }
    }

    pub(crate) fn announce_milestones(&mut self, milestones: &[Milestone]) {
        let Some(fight) = &self.fight else { return };
        for milestone in milestones {
            let skirmish_id = fight.id;
            let event = match *milestone {
                Milestone::Struck { hit, ref effect } => {
                    PlayerEvent::SkirmishHit { skirmish_id, hit, effects: vec![effect.clone()] }
                }
                Milestone::Killed { monster, at } => {
                    PlayerEvent::SkirmishKill { skirmish_id, monster_id: monster, at }
                }
                Milestone::Ended => continue,
            };
            self.outbox.tell(&fight.players, event);
        }
    }

    /// Its whole state, and what to draw.
    pub(crate) fn announce_skirmish(&mut self, effects: Vec<Effect>) {
        if let (Some(fight), Ok(state)) = (&self.fight, self.skirmish_state()) {
            self.outbox.tell(&fight.players, PlayerEvent::SkirmishUpdate { skirmish: state.into(), effects });
        }
    }

    pub fn skirmish_state(&self) -> Result<SkirmishState, Refusal> {
        let Some(fight @ Fight { kind: FightKind::Skirmish(skirmish), .. }) = self.last_fight() else {
            return Err(Refusal::NotInSkirmish);
        };
        let player = fight.players.first().and_then(|&id| self.find_player(id)).ok_or(Refusal::NoProfile)?;
        Ok(skirmish.view(fight, player, self.catalog))
    }
}
