//! The row and the step of a changed fight.

use madang_core::{
    changes::{Cause, MatchWrite, NewStep, Seats, record},
    journal::Journal,
    rating::RatingWrite,
    tracked::Changed,
};

use crate::{
    decision::Decision,
    duel::{Corner, Duelist},
    fight::Fight,
    stored::{FightInputs, FightSettings, FightSetup},
};

/// A player is in one battle, duel or skirmish at a time.
const SLOT: &str = "fight";

/// `None` if the fight is as it was loaded.
pub(super) fn write(decision: &Decision<'_>, cause: Cause<'_>) -> Option<MatchWrite> {
    let fight: &Fight = decision.fight.as_ref().filter(|fight| fight.changed() != Changed::No)?;
    // Otherwise the loaded fight was the caller's last, and this one is new.
    let stored = decision.stored.fight.as_ref().filter(|stored| stored.state.id == fight.id);
    let is_new = stored.is_none();

    let mut journal = stored.map_or_else(Journal::default, |stored| stored.journal.clone());
    let step = NewStep {
        match_id: fight.id,
        cause,
        is_commanded: decision.is_fight_commanded(),
        setup: is_new.then(|| FightSetup {
            challenges: decision.stored.challenges.clone(),
            stakes: decision.stored.lookups.stakes.clone(),
        }),
        content: &decision.catalog.hash,
        settings: FightSettings {
            world: decision.stored.world,
            passives: true,
            edition: decision.stored.edition,
        },
        inputs: inputs(decision, fight, &journal),
    };
    note_versions(decision, fight, &mut journal);
    let (document, step) = record(fight, journal, Some(step), decision.context);
    Some(MatchWrite {
        id: fight.id,
        kind: (&fight.kind).into(),
        version: stored.map(|stored| stored.version),
        due_at: fight.due_at(),
        document,
        step,
        seed_hash: is_new.then(|| fight.dice.seed.hash()),
        seats: is_new.then(|| Seats { slot: SLOT, players: fight.players.clone() }),
        listing: None,
    })
}

pub(super) fn ratings(decision: &Decision<'_>) -> Vec<RatingWrite> {
    let was_running = decision.stored.fight.as_ref().is_some_and(|stored| !stored.state.is_over());
    let Some((_, duel)) = decision.duel().ok().filter(|_| was_running) else { return Vec::new() };
    let changes = duel.rating_changes();
    let duelists = [Corner::Challenger, Corner::Target].map(|corner| duel.duelist(corner));
    let write = |it: &Duelist| {
        Some(RatingWrite { player_id: it.id, name: it.name.clone(), change: *changes.get(&it.id)? })
    };
    duelists.into_iter().filter_map(write).collect()
}

/// A step copies a fighter only if they are not at the version at which the steps so far left them.
fn inputs(decision: &Decision<'_>, fight: &Fight, journal: &Journal) -> FightInputs {
    let fighters = decision.stored.players.iter().filter(|stored| fight.players.contains(&stored.player.id));
    let changed_elsewhere =
        fighters.filter(|stored| journal.versions.get(&stored.player.id) != Some(&stored.version));
    FightInputs {
        players: changed_elsewhere.map(|stored| stored.player.clone()).collect(),
        departed: decision.departed_duelists().collect(),
        expelled: decision.stored.expelled.iter().copied().filter(|id| fight.players.contains(id)).collect(),
        paused_ms: Some(decision.stored.paused_ms()).filter(|&ms| ms > 0),
    }
}

fn note_versions(decision: &Decision<'_>, fight: &Fight, journal: &mut Journal) {
    journal.versions.clear();
    // A command that is no move, such as a potion in a skirmish, is not replayed: the next step takes a copy.
    if decision.is_any_player_commanded() && !decision.is_fight_commanded() {
        return;
    }
    for (stored, player) in decision.stored.players.iter().zip(&decision.players) {
        if fight.players.contains(&player.id) {
            let is_written = player.changed() != Changed::No;
            journal.versions.insert(player.id, stored.version + i64::from(is_written));
        }
    }
}
