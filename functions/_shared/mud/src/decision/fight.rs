//! Beginning and settling a fight of any kind.

use madang_core::{
    dice::Dice,
    id::{MatchId, PlayerId},
    time::Millis,
    tracked::Tracked,
};

use super::Decision;
use crate::{
    combat::FightContext,
    edition::Edition,
    fight::{Fight, FightKind},
    player::vitals,
    refusal::Refusal,
};

impl Decision<'_> {
    /// The current fight, or else the last.
    pub(super) fn last_fight(&self) -> Option<&Fight> {
        self.fight.as_deref()
    }

    pub(crate) fn live_fight(&self) -> Option<&FightKind> {
        self.last_fight().filter(|fight| !fight.is_over()).map(|fight| &fight.kind)
    }

    pub(super) fn settle_fight(&mut self) {
        let (now, paused_ms) = (self.context.now, self.stored.paused_ms());
        if let Some(fight) = self.fight.as_mut().filter(|_| paused_ms > 0) {
            fight.postpone(paused_ms);
        }
        let Some(due) = self.last_fight().and_then(Fight::due_at) else { return };
        let is_expelled = !self.stored.expelled.is_empty();
        match self.live_fight() {
            Some(FightKind::Battle(_)) if is_expelled => self.abandon_battle(due.min(now)),
            Some(FightKind::Skirmish(_)) if is_expelled => {
                self.advance_skirmish(due.min(now));
                // It may have ended on the way.
                _ = self.leave_skirmish();
            }
            Some(FightKind::Battle(_)) if due <= now => self.abandon_battle(due),
            Some(FightKind::Battle(battle))
                if battle.is_overlong() && self.stored.edition >= Edition::Bounded =>
            {
                self.abandon_battle(now)
            }
            Some(FightKind::Duel(_)) => self.settle_duel(due),
            Some(FightKind::Skirmish(skirmish)) if skirmish.is_behind(now) => {
                self.advance_skirmish(due.min(now))
            }
            _ => {}
        }
    }

    /// The live fight at `at`, to be changed, with its first player.
    pub(super) fn fight_at(&mut self, at: Millis) -> Option<(&mut FightKind, FightContext<'_>)> {
        let Fight { players, dice, kind, .. } =
            &mut **self.fight.as_mut().filter(|fight| !fight.is_over())?;
        let player = self.players.iter_mut().find(|player| players.first() == Some(&player.id))?;
        let (catalog, calendar) = (self.catalog, self.stored.world.calendar);
        // Not settled to `at`: the fight may end sooner, and the stored stamina may be from later.
        vitals::clamp(player.untracked(), catalog);
        Some((kind, FightContext { player, catalog, calendar, now: at, dice }))
    }

    /// Starts the caller's fight with a seed of its own.
    pub(super) fn begin_fight(
        &mut self,
        players: Vec<PlayerId>,
        begin: impl FnOnce(FightContext<'_>) -> Result<FightKind, Refusal>,
    ) -> Result<(), Refusal> {
        let (catalog, calendar, now) = (self.catalog, self.stored.world.calendar, self.context.now);
        let mut dice = self.context.new_dice();
        let id = MatchId(dice.mint());
        let player = self.character_outside_fight()?;
        let kind = begin(FightContext { player, catalog, calendar, now, dice: &mut dice })?;
        self.fight = Some(Tracked::created(Fight { id, players, dice, kind }));
        Ok(())
    }
}
