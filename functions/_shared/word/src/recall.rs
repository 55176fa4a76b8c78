//! What a Worker may remember of a word game between its moves.

use std::rc::Rc;

use madang_core::{
    changes::Changes,
    id::{PlayerId, Uuid},
    recall::{Premises, Recall},
};

use crate::{
    changes::Writes,
    interface::WordChain,
    load::{LoadPlan, RoomQuery, Snapshot},
};

impl Recall for WordChain {
    fn key(plan: &LoadPlan, _: PlayerId) -> Option<Uuid> {
        match plan {
            LoadPlan {
                room: Some(RoomQuery::Id { id }),
                own_names: false,
                stakes: false,
                report: None,
                known_edits: _,
            } => Some(id.0),
            _ => None,
        }
    }

    fn keys(snapshot: &Snapshot) -> Vec<Uuid> {
        let playing = snapshot.room.iter().map(|stored| &stored.state).filter(|room| room.game.is_some());
        playing.map(|room| room.id.0).collect()
    }

    // Whatever takes a member's seat also raises the room's version.
    fn premises<'a>(snapshot: &'a Snapshot, _: &Changes<Writes>) -> Option<Premises<'a>> {
        let room = snapshot.room.as_ref()?;
        Some(Premises::of(room.state.id, room, &snapshot.settings_version))
    }

    fn after(snapshot: &Snapshot, changes: Changes<Writes>) -> Option<Snapshot> {
        Some(Snapshot {
            room: Some(changes.matches.first()?.read_back()?),
            edits: Rc::clone(&snapshot.edits),
            settings_version: snapshot.settings_version.clone(),
            ..Snapshot::default()
        })
    }
}
