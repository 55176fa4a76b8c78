//! A word request's working copy of its room.

use madang_core::{
    context::Context,
    id::PlayerId,
    refusal::ensure,
    tracked::{Changed, Tracked},
};
use serde::Serialize;

use crate::{
    dictionary::{Dictionary, Lexicon},
    load::{RoomFilter, Snapshot},
    play::{RoomContext, RoomNews},
    refusal::Refusal,
    room::Room,
    view::RoomView,
    wording,
};

const MAX_NAME_CHARS: usize = 24;

#[derive(Debug, Clone)]
pub struct Decision<'a> {
    pub context: Context,
    pub(crate) stored: &'a Snapshot,
    pub(crate) lexicon: Lexicon<'a>,
    pub(crate) room: Option<Tracked<Room>>,
    pub(crate) news: RoomNews,
    /// A quick match opened this room for want of another, which must still be so at the commit.
    pub(crate) found_no_room: Option<RoomFilter>,
    pub(crate) pace: Option<Pace>,
}

/// How a command counts against the rate at which a player may change a room that others are in.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    Limited,
    /// It is never refused.
    Counted,
}

impl<'a> Decision<'a> {
    pub(crate) fn settled(stored: &'a Snapshot, dictionary: &'a Dictionary<'a>, context: Context) -> Self {
        let lexicon = Lexicon { dictionary, edits: &stored.edits.words };
        let mut room = stored.room.as_ref().map(|stored| Tracked::new(stored.state.clone()));
        let mut news = RoomNews::default();
        if let Some(room) = &mut room {
            let Context { now, caller, .. } = context;
            if stored.paused_ms() > 0 {
                room.postpone(stored.paused_ms());
            }
            // A game's last step ends with the game, so that it replays the same whoever asked.
            let was_waiting = room.game.is_none();
            let mut settling = RoomContext { room, lexicon, now, news: &mut news };
            if settling.room.due_at().is_some_and(|due| due <= now) {
                settling.settle();
            }
            stored.departed.iter().for_each(|&player| settling.leave(player));
            if was_waiting && let Some(next_host) = settling.room.next_host(caller, now) {
                settling.hand_over(next_host);
            }
            room.end_settling();
        }
        Self { context, stored, lexicon, room, news, found_no_room: None, pace: None }
    }

    pub(crate) fn must_be_stored(&self) -> bool {
        let Some(room) = &self.room else { return false };
        let Context { now, caller, .. } = self.context;
        match caller {
            Some(id) => room.changed() == Changed::ByCommand || room.presence_is_stale(id, now),
            // Until its new deadline is stored, the sweep would come back for it every minute.
            None => self.stored.paused_ms() > 0,
        }
    }

    /// Every commit shows that the caller is still there.
    pub(crate) fn mark_caller_present(&mut self) {
        if let Some((room, caller)) = self.room.as_mut().zip(self.context.caller)
            && room.has(caller)
        {
            room.mark_present(caller, self.context.now);
        }
    }

    pub(crate) fn caller(&self) -> Result<PlayerId, Refusal> {
        self.context.caller.ok_or(Refusal::NoProfile)
    }

    /// Their character's name, or else their nickname, or else a guest's.
    pub(crate) fn caller_name(&self) -> Result<String, Refusal> {
        let names = self.stored.own_names.as_ref().ok_or(Refusal::NoProfile)?;
        Ok(match names.character.as_ref().or(names.nickname.as_ref()) {
            Some(name) if !name.is_empty() => name.chars().take(MAX_NAME_CHARS).collect(),
            _ => wording::guest_name(self.caller()?),
        })
    }

    pub(crate) fn in_room(&mut self) -> Result<RoomContext<'_>, Refusal> {
        let room = self.room.as_mut().ok_or(Refusal::RoomNotFound)?;
        Ok(RoomContext { room, lexicon: self.lexicon, now: self.context.now, news: &mut self.news })
    }

    /// The same, if the caller is a member.
    pub(crate) fn in_own_room(&mut self) -> Result<RoomContext<'_>, Refusal> {
        let caller = self.caller()?;
        let context = self.in_room()?;
        ensure(context.room.has(caller), Refusal::NotMember)?;
        Ok(context)
    }

    pub(crate) fn room_view(&self) -> Result<RoomView, Refusal> {
        let room = self.room.as_ref().ok_or(Refusal::RoomNotFound)?;
        Ok(RoomView::of(room, self.caller()?, self.lexicon, self.context.now))
    }

    /// The loaded room, if the caller is in it.
    pub fn own_room_view(&self) -> Option<RoomView> {
        let (room, caller) = self.room.as_ref().zip(self.context.caller)?;
        room.has(caller).then(|| RoomView::of(room, caller, self.lexicon, self.context.now))
    }
}
