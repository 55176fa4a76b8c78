//! Playing a fight again from its steps.

use madang_core::{
    context::Context,
    id::PlayerId,
    journal::Step,
    json::to_json,
    replay::{Announced, Replayer, decide_again},
};

use crate::{
    Mud,
    catalog::Catalog,
    decision::outbox::Outbox,
    event::PlayerEvent,
    fight::Fight,
    load::{Snapshot, StoredPlayer},
    skirmish::SkirmishResult,
    view::{battle::BattleResult, skirmish::SkirmishState},
};

pub struct FightReplayer<'a> {
    catalog: &'a Catalog,
    /// Set while the steps are from a release that had no passive skills.
    without_passives: Option<Catalog>,
    snapshot: Snapshot,
}

impl<'a> FightReplayer<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, without_passives: None, snapshot: Snapshot::default() }
    }

    fn take_in(&mut self, step: &Step<Fight>) {
        if let Some(opening) = &step.opening {
            self.snapshot.challenges.clone_from(&opening.setup.challenges);
            self.snapshot.lookups.stakes.clone_from(&opening.setup.stakes);
        }
        if let Some(environment) = &step.environment {
            self.snapshot.world = environment.settings.world;
            self.snapshot.edition = environment.settings.edition;
            self.without_passives = (!environment.settings.passives).then(|| self.catalog.without_passives());
        }
        if let Some(fight) = &mut self.snapshot.fight {
            fight.paused_ms = step.inputs.paused_ms.unwrap_or_default();
        }
        self.snapshot.expelled.clone_from(&step.inputs.expelled);
        let (copies, departed) = (&step.inputs.players, &step.inputs.departed);
        let is_outdated = |id: PlayerId| departed.contains(&id) || copies.iter().any(|copy| copy.id == id);
        self.snapshot.players.retain(|known| !is_outdated(known.player.id));
        self.snapshot.players.extend(copies.iter().cloned().map(StoredPlayer::without_row));
    }
}

impl Replayer for FightReplayer<'_> {
    type Match = Fight;

    fn content_hash(&self) -> &str {
        &self.catalog.hash
    }

    fn players(first: &Step<Fight>) -> Vec<(PlayerId, String)> {
        first.inputs.players.iter().map(|player| (player.id, player.name().to_owned())).collect()
    }

    fn play(&mut self, step: &Step<Fight>, context: Context) -> Announced {
        self.take_in(step);
        let catalog = self.without_passives.as_ref().unwrap_or(self.catalog);
        let decision = decide_again::<Mud>(&self.snapshot, catalog, context, step.command.as_ref());
        let announced = Announced { events: decision.outbox.events(), story: story(&decision.outbox) };
        // Every step was a commit, even if only a chat line caused it. So all that was settled stays.
        self.snapshot = decision.into_snapshot();
        announced
    }

    fn state(&self) -> Option<&Fight> {
        self.snapshot.fight.as_ref().map(|stored| &stored.state)
    }
}

fn story(outbox: &Outbox) -> Vec<String> {
    let mut events: Vec<_> = outbox.to_players.iter().map(|(_, event)| event).collect();
    // Both sides of a duel get each event.
    events.dedup();
    events.into_iter().flat_map(describe).collect()
}

fn describe(event: &PlayerEvent) -> Vec<String> {
    match event {
        PlayerEvent::BattleLog { entries, verdict, .. } => {
            let ending = (verdict.result != BattleResult::Ongoing).then(|| to_json(verdict));
            entries.iter().map(|entry| entry.message.clone()).chain(ending).collect()
        }
        PlayerEvent::DuelStart { duel_state } => {
            duel_state.battle_log.iter().map(|entry| entry.deed.message.clone()).collect()
        }
        PlayerEvent::DuelAction { action, .. } => {
            vec![format!("{} (HP {})", action.deed.message, action.target_hp_after)]
        }
        PlayerEvent::DuelEnd { result } => {
            vec![format!("{} wins: {}", result.winner_id, to_json(&result.reason))]
        }
        PlayerEvent::SkirmishHit { hit, .. } => {
            vec![format!("monster {} is struck for {}", hit.monster_id, hit.damage)]
        }
        PlayerEvent::SkirmishKill { monster_id, .. } => vec![format!("monster {monster_id} falls")],
        PlayerEvent::SkirmishUpdate { skirmish, .. } => describe_skirmish(skirmish),
        _ => Vec::new(),
    }
}

fn describe_skirmish(
    SkirmishState { player, mana, monster_id, monsters, result, rewards, .. }: &SkirmishState,
) -> Vec<String> {
    let foes: Vec<i64> = monsters.iter().map(|monster| monster.hp).collect();
    let standing =
        format!("HP {}, mana {mana:.0}, at {}; {monster_id} HP {foes:?}", player.hp, to_json(&player.at));
    let ending = (*result != SkirmishResult::Ongoing)
        .then(|| format!(r#"{{"result":{},"rewards":{}}}"#, to_json(result), to_json(rewards)));
    [standing].into_iter().chain(ending).collect()
}
