//! Running a duel, and announcing what came of it.

use madang_core::{dice::Dice, id::PlayerId, time::Millis};

use super::Decision;
use crate::{
    activity::chat::{self, MessageType},
    duel::{self, Duel},
    event::PlayerEvent,
    fight::{Fight, FightKind},
    player::{Player, stamina},
    refusal::Refusal,
    view::duel::{DuelAction, DuelState},
    wording,
};

impl Decision<'_> {
    /// The caller takes up a challenge. Both pay, and their other challenges fall away.
    pub(crate) fn start_duel(&mut self, challenger_id: PlayerId) -> Result<(), Refusal> {
        let parties = [challenger_id, self.caller()?];
        let challenger = Player::clone(self.find_player(challenger_id).ok_or(Refusal::UnknownPlayer)?);
        let stakes = self.stored.lookups.stakes.clone();
        self.begin_fight(parties.to_vec(), |context| {
            stamina::spend(context.player, duel::STAMINA)?;
            let mut duel = Duel::start(&challenger, context.player, context.now, context.dice);
            duel.stakes = stakes;
            Ok(FightKind::Duel(duel.into()))
        })?;
        let challenger = self.find_player_mut(challenger_id).ok_or(Refusal::UnknownPlayer)?;
        stamina::spend(challenger, duel::STAMINA).map_err(|_| Refusal::OpponentTired)?;

        self.challenges.accepted = self.withdraw_challenge(|it| it.parties() == parties);
        while self.cancel_challenge(|it| it.parties().iter().any(|id| parties.contains(id))).is_some() {}
        self.outbox.tell(&parties, PlayerEvent::DuelStart { duel_state: self.duel_state()?.into() });
        Ok(())
    }

    pub(crate) fn duel_move(
        &mut self,
        make: impl FnOnce(&mut Duel, &mut dyn Dice) -> Result<duel::Line, Refusal>,
    ) -> Result<DuelAction, Refusal> {
        let (duel, dice) = self.duel_mut()?;
        let line = make(duel, dice)?;
        let (fight, duel) = self.duel()?;
        let (action, players) = (duel.action(line, fight), duel.players());
        let event = PlayerEvent::DuelAction {
            action: action.clone(),
            turn_deadline: duel.due_at(),
            heading: duel.last_move_heading(),
        };
        self.outbox.tell(&players, event);
        self.close_duel(self.context.now);
        Ok(action)
    }

    /// Those in a live duel who were not loaded with it: their accounts have been deleted.
    pub(crate) fn departed_duelists(&self) -> impl Iterator<Item = PlayerId> {
        let stored = self.stored.fight.as_ref().map(|stored| &stored.state);
        let live_duel = stored.filter(|fight| matches!(fight.kind, FightKind::Duel(_)) && !fight.is_over());
        let duelists = live_duel.into_iter().flat_map(|fight| fight.players.iter().copied());
        duelists.filter(|&id| self.stored.player(id).is_none())
    }

    pub(super) fn settle_duel(&mut self, due: Millis) {
        let now = self.context.now;
        let departed = self.departed_duelists().next().or(self.stored.expelled.first().copied());
        if departed.is_none() && now < due {
            return;
        }
        let Ok((duel, _)) = self.duel_mut() else { return };
        let at = due.min(now);
        match departed {
            Some(loser) => duel.forfeit(loser, at),
            None => duel.time_out(),
        }
        self.close_duel(at);
    }

    /// Does nothing while the duel goes on.
    fn close_duel(&mut self, at: Millis) {
        let Some(fight @ Fight { kind: FightKind::Duel(duel), .. }) = self.fight.as_deref() else { return };
        let (Some(result), Some(ending)) = (duel.result(fight), duel.ending) else { return };
        for (id, attack_type, level_diff) in duel.lessons() {
            if let Some(player) = self.players.iter_mut().find(|player| player.id == id) {
                player.proficiencies.learn_from_victory(attack_type, level_diff);
            }
        }
        if let Some(winner) = self.find_player(result.winner_id) {
            let news = wording::duel::message(duel::Line::Ended(ending), duel);
            let notice = chat::message(winner, MessageType::System, news, at, &mut fight.dice.clone());
            self.outbox.to_maps.push(notice);
        }
        let remaining: Vec<PlayerId> =
            fight.players.iter().copied().filter(|&id| self.find_player(id).is_some()).collect();
        self.outbox.tell(&remaining, PlayerEvent::DuelEnd { result });
    }

    pub(crate) fn duel(&self) -> Result<(&Fight, &Duel), Refusal> {
        match self.last_fight() {
            Some(fight @ Fight { kind: FightKind::Duel(duel), .. }) => Ok((fight, duel)),
            _ => Err(Refusal::NotInDuel),
        }
    }

    fn duel_mut(&mut self) -> Result<(&mut Duel, &mut dyn Dice), Refusal> {
        match self.fight.as_deref_mut() {
            Some(Fight { kind: FightKind::Duel(duel), dice, .. }) => Ok((duel, dice)),
            _ => Err(Refusal::NotInDuel),
        }
    }

    pub fn duel_state(&self) -> Result<DuelState, Refusal> {
        self.duel().map(|(fight, duel)| duel.view(fight))
    }
}
