//! Running a battle, and announcing what came of it.

use madang_core::time::Millis;

use super::Decision;
use crate::{
    battle::{Battle, Move, MoveOutcome},
    edition::Edition,
    event::PlayerEvent,
    fight::{Fight, FightKind},
    player::sheet::Sheet,
    refusal::Refusal,
    view::battle::BattleState,
};

impl Decision<'_> {
    pub(crate) fn start_battle(&mut self, monster_id: &str) -> Result<(), Refusal> {
        let edition = self.stored.edition;
        self.begin_fight(vec![self.caller()?], |context| {
            let mut battle = Battle::start(monster_id, context)?;
            if edition < Edition::Abilities {
                battle.monster.abilities.clear();
            }
            Ok(FightKind::Battle(battle.into()))
        })?;
        self.announce_battle(0);
        Ok(())
    }

    pub(crate) fn battle_move(&mut self, action: Move<'_>) -> Result<MoveOutcome, Refusal> {
        let Some((FightKind::Battle(battle), context)) = self.fight_at(self.context.now) else {
            return Err(Refusal::NotInBattle);
        };
        let logged = battle.log.last_no();
        let outcome = battle.act(action, context)?;
        self.announce_battle(logged);
        Ok(outcome)
    }

    pub(super) fn abandon_battle(&mut self, at: Millis) {
        let Some((FightKind::Battle(battle), context)) = self.fight_at(at) else { return };
        let logged = battle.log.last_no();
        battle.abandon(context);
        self.announce_battle(logged);
    }

    fn announce_battle(&mut self, after_entry: u32) {
        let Some(fight @ Fight { kind: FightKind::Battle(battle), .. }) = self.fight.as_deref() else {
            return;
        };
        let (battle_id, entries, verdict) = (fight.id, battle.log_after(after_entry), battle.verdict());
        self.outbox.tell(&fight.players, PlayerEvent::BattleLog { battle_id, entries, verdict });
        if fight.is_over() {
            self.outbox.tell(&fight.players, PlayerEvent::BattleEnd { battle_id, proof: fight.proof() });
        }
    }

    pub fn battle_state(&self) -> Result<BattleState, Refusal> {
        let Some(fight @ Fight { kind: FightKind::Battle(battle), .. }) = self.last_fight() else {
            return Err(Refusal::NotInBattle);
        };
        Ok(battle.view(fight, Sheet::of(self.player()?, self.catalog).stats.con))
    }
}
