//! What a Worker may remember of a fight between its moves.

use madang_core::{
    changes::Changes,
    id::{PlayerId, Uuid},
    recall::{PlayerVersion, Premises, Recall},
};

use crate::{
    changes::Writes,
    interface::Mud,
    load::{LoadPlan, Snapshot, StoredPlayer},
};

impl Recall for Mud {
    fn key(plan: &LoadPlan, caller: PlayerId) -> Option<Uuid> {
        // With every field named, so that a new lookup must be thought about here.
        matches!(
            plan,
            LoadPlan {
                players: true,
                challenges: false,
                opponent: None,
                person: None,
                fight_log: false,
                chat_history: None,
                duel_leaderboard: false
            }
        )
        .then_some(caller.0)
    }

    fn keys(snapshot: &Snapshot) -> Vec<Uuid> {
        let running = snapshot.fight.iter().map(|stored| &stored.state).filter(|fight| !fight.is_over());
        running.flat_map(|fight| &fight.players).map(|id| id.0).collect()
    }

    fn premises<'a>(snapshot: &'a Snapshot, changes: &Changes<Writes>) -> Option<Premises<'a>> {
        let fight = snapshot.fight.as_ref()?;
        let is_checked = |id| changes.writes.players.iter().any(|it| it.id == id && it.as_opponent.is_none());
        let read = snapshot.players.iter().map(|it| PlayerVersion { id: it.player.id, version: it.version });
        Some(Premises {
            players: read.filter(|player| !is_checked(player.id)).collect(),
            ..Premises::of(fight.state.id, fight, &snapshot.settings_version)
        })
    }

    fn after(snapshot: &Snapshot, changes: Changes<Writes>) -> Option<Snapshot> {
        let fight = changes.matches.first()?.read_back()?;
        let mut written = changes.writes.players;
        if written.iter().any(|write| write.as_opponent.is_some()) {
            return None;
        }
        let next = |stored: &StoredPlayer| match written.iter().position(|it| it.id == stored.player.id) {
            Some(at) => StoredPlayer { version: stored.version + 1, player: written.swap_remove(at).result },
            None => stored.clone(),
        };
        Some(Snapshot {
            players: snapshot.players.iter().map(next).collect(),
            fight: Some(fight),
            world: snapshot.world,
            settings_version: snapshot.settings_version.clone(),
            ..Snapshot::default()
        })
    }
}
