//! Running a move in any of the three fights, and announcing what came of it.

use super::Turn;
use crate::{
    battle::{Battle, Move, Outcome, Stage, view::BattleState},
    dice::{Dice, SeededDice},
    duel::{
        self, Duel,
        view::{DuelAction, DuelState},
    },
    event::PlayerEvent,
    id::{MatchId, PlayerId},
    mud::chat::MessageType,
    refusal::{Refusal, ensure},
    scene::{Fight, FightKind},
    skirmish::{
        Milestone, Skirmish,
        view::{Effect, SkirmishState},
    },
    time::Millis,
    wording,
};

impl<'a> Turn<'a> {
    pub fn live_fight(&self) -> Option<&FightKind> {
        self.scene.fight.as_ref().filter(|fight| !fight.is_over()).map(|fight| &fight.kind)
    }

    pub(super) fn settle_fight(&mut self) {
        let now = self.context.now;
        let Some(due) = self.scene.fight.as_ref().and_then(Fight::due_at) else { return };
        match self.staged(due.min(now)) {
            Some((FightKind::Skirmish(skirmish), mut stage)) => {
                let milestones = skirmish.advance(&mut stage);
                self.announce_skirmish(&milestones, None);
            }
            Some((FightKind::Battle(battle), stage)) if due <= now => {
                let logged = battle.log.last_no();
                battle.abandon(stage);
                self.announce_battle(logged);
            }
            Some((FightKind::Duel(duel), _)) if due <= now => {
                duel.time_out();
                self.close_duel(due);
            }
            _ => {}
        }
    }

    /// The live fight at `at`, with its first player.
    fn staged(&mut self, at: Millis) -> Option<(&mut FightKind, Stage<'_>)> {
        let fight = self.scene.fight.as_mut().filter(|fight| !fight.is_over())?;
        let player =
            self.scene.players.iter_mut().find(|player| fight.players.first() == Some(&player.id))?;
        let (catalog, calendar) = (self.context.catalog, self.context.readings.world.calendar);
        // Not settled to `at`: the fight may end sooner, and the stored stamina may be from later.
        player.clamp_vitals(catalog);
        Some((&mut fight.kind, Stage { player, catalog, calendar, now: at, dice: &mut fight.dice }))
    }

    /// Starts the caller's fight with a seed of its own.
    fn begin_fight(
        &mut self,
        players: Vec<PlayerId>,
        begin: impl FnOnce(Stage<'_>) -> Result<FightKind, Refusal>,
    ) -> Result<(), Refusal> {
        let super::Context { catalog, now, entropy, readings, .. } = self.context;
        let mut dice = SeededDice::new(entropy);
        let id = MatchId(dice.mint());
        let (player, _) = self.hero_at_peace()?;
        let kind = begin(Stage { player, catalog, calendar: readings.world.calendar, now, dice: &mut dice })?;
        self.scene.fight = Some(Fight { id, players, dice, kind });
        Ok(())
    }

    pub fn start_battle(&mut self, monster_id: &str) -> Result<(), Refusal> {
        self.require_stored()?;
        self.begin_fight(vec![self.caller()?], |stage| {
            Ok(FightKind::Battle(Battle::start(monster_id, stage)?.into()))
        })?;
        self.announce_battle(0);
        Ok(())
    }

    pub fn battle_move(&mut self, action: Move<'_>) -> Result<Outcome, Refusal> {
        let Some((FightKind::Battle(battle), stage)) = self.staged(self.context.now) else {
            return Err(Refusal::NotInBattle);
        };
        let logged = battle.log.last_no();
        let outcome = battle.act(action, stage)?;
        self.announce_battle(logged);
        Ok(outcome)
    }

    fn announce_battle(&mut self, after_entry: u32) {
        let Some(fight @ Fight { kind: FightKind::Battle(battle), .. }) = &self.scene.fight else { return };
        let (battle_id, entries, verdict) = (fight.id, battle.log_after(after_entry), battle.verdict());
        self.out.tell(&fight.players, PlayerEvent::BattleLog { battle_id, entries, verdict });
        if fight.is_over() {
            self.out.tell(&fight.players, PlayerEvent::BattleEnd { battle_id, proof: fight.proof() });
        }
    }

    pub fn battle_state(&self) -> Result<BattleState, Refusal> {
        let Some(fight @ Fight { kind: FightKind::Battle(battle), .. }) = &self.scene.fight else {
            return Err(Refusal::NotInBattle);
        };
        Ok(battle.view(fight, self.player()?.sheet(self.context.catalog).stats.con))
    }

    pub fn start_skirmish(&mut self, monster_id: &str, count: u8) -> Result<(), Refusal> {
        self.require_stored()?;
        let pays = self.context.readings.world.skirmish_rewards;
        self.begin_fight(vec![self.caller()?], |stage| {
            Ok(FightKind::Skirmish(Skirmish::start(monster_id, count, pays, stage)?.into()))
        })?;
        self.announce_skirmish(&[], Some(Vec::new()));
        Ok(())
    }

    /// The caller's live skirmish. Follow a change with [`Self::announce_skirmish`].
    pub fn skirmish(&mut self) -> Result<(&mut Skirmish, Stage<'_>), Refusal> {
        match self.staged(self.context.now) {
            Some((FightKind::Skirmish(skirmish), stage)) => Ok((skirmish, stage)),
            _ => Err(Refusal::NotInSkirmish),
        }
    }

    /// `effects` are those of a command. Without a command, only kills and the end are announced.
    pub fn announce_skirmish(&mut self, milestones: &[Milestone], effects: Option<Vec<Effect>>) {
        let Some(fight) = &self.scene.fight else { return };
        for milestone in milestones {
            if let Milestone::Killed { monster, at } = *milestone {
                self.out.tell(
                    &fight.players,
                    PlayerEvent::SkirmishKill { skirmish_id: fight.id, monster_id: monster, at },
                );
            }
        }
        let effects = effects.or_else(|| milestones.contains(&Milestone::Ended).then(Vec::new));
        if let Some(effects) = effects
            && let Ok(state) = self.skirmish_state()
        {
            self.out.tell(&fight.players, PlayerEvent::SkirmishUpdate { skirmish: state.into(), effects });
        }
    }

    pub fn skirmish_state(&self) -> Result<SkirmishState, Refusal> {
        let Some(fight @ Fight { kind: FightKind::Skirmish(skirmish), .. }) = &self.scene.fight else {
            return Err(Refusal::NotInSkirmish);
        };
        let player = fight.players.first().and_then(|&id| self.scene.player(id)).ok_or(Refusal::NoProfile)?;
        Ok(skirmish.view(fight, player, self.context.catalog))
    }

    /// The caller takes up a challenge. Both pay, and their other challenges fall away.
    pub fn start_duel(&mut self, challenger_id: PlayerId) -> Result<(), Refusal> {
        let parties = [challenger_id, self.caller()?];
        let challenger = self.scene.player(challenger_id).ok_or(Refusal::UnknownPlayer)?.clone();
        self.begin_fight(parties.to_vec(), |stage| {
            stage.player.spend_stamina(duel::STAMINA)?;
            Ok(FightKind::Duel(Duel::start(&challenger, stage.player, stage.now, stage.dice).into()))
        })?;
        let paid =
            self.scene.player_mut(challenger_id).map(|challenger| challenger.spend_stamina(duel::STAMINA));
        ensure(paid == Some(Ok(())), Refusal::OpponentTired)?;

        for dropped in
            self.scene.challenges.extract_if(.., |it| it.parties().iter().any(|id| parties.contains(id)))
        {
            if dropped.parties() != parties {
                let [challenger_id, target_id] = dropped.parties();
                self.out.tell(&dropped.parties(), PlayerEvent::DuelCancel { challenger_id, target_id });
            }
        }
        self.out.tell(&parties, PlayerEvent::DuelStart { duel_state: self.duel_state()?.into() });
        Ok(())
    }

    pub fn duel_move(
        &mut self,
        make: impl FnOnce(&mut Duel, &mut dyn Dice) -> Result<duel::Line, Refusal>,
    ) -> Result<DuelAction, Refusal> {
        let Some(Fight { kind: FightKind::Duel(duel), dice, .. }) = &mut self.scene.fight else {
            return Err(Refusal::NotInDuel);
        };
        let line = make(duel, dice)?;
        let (fight, duel) = self.duel()?;
        let (action, turn_deadline, players) = (duel.action(line, fight), duel.due_at(), duel.players());
        let heading = duel.last_move_heading();
        self.out.tell(&players, PlayerEvent::DuelAction { action: action.clone(), turn_deadline, heading });
        self.close_duel(self.context.now);
        Ok(action)
    }

    /// Does nothing while the duel goes on.
    fn close_duel(&mut self, at: Millis) {
        let Some(fight @ Fight { kind: FightKind::Duel(duel), .. }) = &self.scene.fight else { return };
        let (Some(result), Some(ending)) = (duel.result(fight), duel.ending) else { return };
        for (id, art, level_diff) in duel.lessons() {
            if let Some(player) = self.scene.players.iter_mut().find(|player| player.id == id) {
                player.learn_from_victory(art, level_diff);
            }
        }
        if let Some(winner) = self.scene.player(result.winner_id) {
            let news = wording::duel::message(duel::Line::Ended(ending), duel);
            self.out.to_maps.push(winner.message(MessageType::System, news, at, &mut fight.dice.clone()));
        }
        self.out.tell(&fight.players, PlayerEvent::DuelEnd { result });
    }

    pub fn duel(&self) -> Result<(&Fight, &Duel), Refusal> {
        match &self.scene.fight {
            Some(fight @ Fight { kind: FightKind::Duel(duel), .. }) => Ok((fight, duel)),
            _ => Err(Refusal::NotInDuel),
        }
    }

    pub fn duel_state(&self) -> Result<DuelState, Refusal> {
        self.duel().map(|(fight, duel)| duel.view(fight))
    }
}
