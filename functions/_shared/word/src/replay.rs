//! Playing a word game again from its steps.

use std::rc::Rc;

use madang_core::{
    context::Context,
    id::PlayerId,
    journal::Step,
    json::to_json,
    load::StoredMatch,
    replay::{Announced, Replayer, decide_again},
};

use crate::{
    WordChain, changes,
    dictionary::Dictionary,
    event::{RoomEvent, WordedRoomEvent},
    load::{RevisedEdits, Snapshot},
    room::Room,
};

pub struct GameReplayer<'a> {
    current: &'a Dictionary<'a>,
    earlier: &'a [Dictionary<'a>],
    /// The one that the steps are now under.
    dictionary: &'a Dictionary<'a>,
    snapshot: Snapshot,
}

impl<'a> GameReplayer<'a> {
    /// A step that ran under one of the `earlier` dictionaries is played with that one.
    pub fn new(current: &'a Dictionary<'a>, earlier: &'a [Dictionary<'a>]) -> Self {
        Self { current, earlier, dictionary: current, snapshot: Snapshot::default() }
    }
}

impl Replayer for GameReplayer<'_> {
    type Match = Room;

    fn content_hash(&self) -> &str {
        self.current.hash
    }

    fn players(first: &Step<Room>) -> Vec<(PlayerId, String)> {
        let members = first.opening.iter().flat_map(|opening| &opening.setup.room.members);
        members.map(|member| (member.id, member.name.clone())).collect()
    }

    fn play(&mut self, step: &Step<Room>, context: Context) -> Announced {
        if let Some(opening) = &step.opening {
            self.snapshot.room = Some(StoredMatch::without_row(opening.setup.room.clone()));
            self.snapshot.terms.clone_from(&opening.setup.terms);
        }
        if let Some(environment) = &step.environment {
            self.dictionary =
                self.earlier.iter().find(|it| it.hash == environment.content).unwrap_or(self.current);
        }
        if let Some(words) = &step.inputs.edits {
            self.snapshot.edits = Rc::new(RevisedEdits { revision: 0, words: words.clone() });
        }
        if let Some(room) = &mut self.snapshot.room {
            room.paused_ms = step.inputs.paused_ms.unwrap_or_default();
        }
        self.snapshot.departed.clone_from(&step.inputs.departed);
        let mut decision =
            decide_again::<WordChain>(&self.snapshot, self.dictionary, context, step.command.as_ref());
        // Every step was a commit, even if only the caller's fight caused it.
        decision.mark_caller_present();
        let story = decision.news.events.iter().filter_map(describe).collect();
        let announced = Announced { events: changes::events(&decision), story };
        self.snapshot.room = decision.room.map(|room| StoredMatch::without_row(room.into_inner()));
        announced
    }

    fn state(&self) -> Option<&Room> {
        self.snapshot.room.as_ref().map(|stored| &stored.state)
    }
}

fn describe(WordedRoomEvent { event, message }: &WordedRoomEvent) -> Option<String> {
    let is_play = !matches!(event, RoomEvent::RoomUpdated(_));
    is_play.then(|| message.clone().unwrap_or_else(|| to_json(event)))
}
