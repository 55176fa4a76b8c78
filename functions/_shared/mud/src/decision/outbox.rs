//! What a decision has announced so far.

use madang_core::{
    event::{Contact, Event, Stream},
    id::PlayerId,
};

use crate::{
    activity::chat::ChatMessage,
    event::{MapEvent, PlayerEvent},
};

#[derive(Debug, Clone, Default)]
pub struct Outbox {
    pub to_players: Vec<(PlayerId, PlayerEvent)>,
    /// Each is broadcast on its own map.
    pub to_maps: Vec<ChatMessage>,
    /// Kept in `chat_messages`.
    pub chat_history: Vec<ChatMessage>,
}

impl Outbox {
    pub fn has_events(&self) -> bool {
        !(self.to_players.is_empty() && self.to_maps.is_empty())
    }

    pub fn tell(&mut self, players: &[PlayerId], event: PlayerEvent) {
        self.to_players.extend(players.iter().map(|&player| (player, event.clone())));
    }

    pub fn events(&self) -> Vec<Event> {
        let to_players = self.to_players.iter().map(|&(to, ref event)| Event {
            contact: event.sender().filter(|&from| from != to).map(|from| Contact { from, to }),
            ..Event::new(Stream::Player(to), event)
        });
        let to_maps = self.to_maps.iter().map(|message| {
            Event::new(format!("map:{}", message.map_id), &MapEvent::ChatMessage(message.clone()))
        });
        to_players.chain(to_maps).collect()
    }
}
