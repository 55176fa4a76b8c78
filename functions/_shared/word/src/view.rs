//! A room and its game, as one member sees them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use madang_core::{
    id::{MatchId, PlayerId},
    time::Millis,
};

use crate::{
    dictionary::Lexicon,
    event::Demands,
    game::{Game, SeatStatus},
    hangul::Word,
    hint::hints,
    item::{Item, Stock},
    join_code::JoinCode,
    lobby::Lobby,
    ranking::GameResult,
    room::Room,
    settings::{Difficulty, DifficultyLevel},
};

const RECENT_WORDS: usize = 20;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SeatView {
    pub id: PlayerId,
    pub name: String,
    pub status: SeatStatus,
    pub score: i64,
    pub loses_next_turn: bool,
    pub doubles_next_word: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct OwnItem {
    #[serde(flatten)]
    pub stock: Stock,
    /// The score needed to use it.
    pub cost: i64,
    /// True if it would be refused as `no_effect` to the player on turn. Never set for a hint.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_effect: bool,
}

/// The fields of a game are null or empty while the room waits.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Room")]
pub struct RoomView {
    pub id: MatchId,
    pub seq: i64,
    pub server_time: Millis,
    #[serde(flatten)]
    pub lobby: Lobby,
    /// Set for a private room. A friend sends it as `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub join_code: Option<JoinCode>,
    /// When something next falls due. Send `tick` then.
    pub due_at: Option<Millis>,
    pub game_id: Option<MatchId>,
    pub seed_hash: Option<String>,
    /// In seat order.
    pub players: Vec<SeatView>,
    /// Of the running game, or else of the last.
    pub scores: BTreeMap<PlayerId, i64>,
    pub current_player: Option<PlayerId>,
    #[serde(flatten)]
    pub demands: Demands,
    pub turn_no: Option<i64>,
    pub deadline: Option<Millis>,
    /// When a score game ends.
    pub ends_at: Option<Millis>,
    pub rounds_completed: i64,
    pub reversed: bool,
    pub difficulty: Difficulty,
    /// The last twenty, oldest first.
    pub words: Vec<Word>,
    /// The viewer's own.
    pub items: BTreeMap<Item, OwnItem>,
    /// For the player on turn, while the difficulty is easy.
    pub hint: Option<String>,
    pub result: Option<GameResult>,
}

impl RoomView {
    pub fn of(room: &Room, viewer: PlayerId, lexicon: Lexicon<'_>, now: Millis) -> Self {
        let game = room.game.as_ref();
        let seats = || game.into_iter().flat_map(|game| &game.seats);
        let own_seat = seats().find(|seat| seat.id == viewer && room.settings.items);
        let items = own_seat.into_iter().flat_map(|seat| {
            Item::VARIANTS.iter().map(move |&item| {
                let no_effect = game.is_some_and(|game| !game.has_use_for(item));
                (item, OwnItem { stock: seat.stock(item), cost: item.terms().cost, no_effect })
            })
        });
        let last_scores =
            room.result.iter().flat_map(|result| &result.final_scores).map(|(&id, it)| (id, it.score));
        let gets_hint =
            |game: &&Game| game.difficulty.level == DifficultyLevel::Easy && game.mover().id == viewer;
        let used = game.map_or(&[][..], |game| &game.used);
        Self {
            id: room.id,
            seq: room.seq,
            server_time: now,
            lobby: Lobby::of(room),
            join_code: room.join_code.clone(),
            due_at: room.due_at_for(viewer, now),
            game_id: game.map(|game| game.id),
            seed_hash: game.map(|game| game.dice.seed.hash()),
            players: seats()
                .map(|seat| SeatView {
                    id: seat.id,
                    name: seat.name.clone(),
                    status: seat.status,
                    score: seat.score,
                    loses_next_turn: seat.loses_next_turn,
                    doubles_next_word: seat.doubles_next_word,
                })
                .collect(),
            scores: seats().map(|seat| (seat.id, seat.score)).chain(last_scores).collect(),
            current_player: game.map(|game| game.mover().id),
            demands: game.map(|game| Demands::of(game, &room.settings)).unwrap_or_default(),
            turn_no: game.map(|game| game.turn_no),
            deadline: game.map(|game| game.deadline),
            ends_at: game.and_then(|game| game.ends_at(&room.settings)),
            rounds_completed: game.map_or(0, |game| game.rounds),
            reversed: game.is_some_and(|game| game.reversed),
            difficulty: game.map_or_else(|| (&room.settings).into(), |game| game.difficulty.clone()),
            words: used[used.len().saturating_sub(RECENT_WORDS)..].to_vec(),
            items: items.collect(),
            hint: game
                .filter(gets_hint)
                .and_then(|game| hints(&game.judge(&room.settings, lexicon), 1).pop()),
            result: room.result.clone(),
        }
    }
}
