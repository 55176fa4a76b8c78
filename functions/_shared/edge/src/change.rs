//! The commit: what differs between the scene as loaded and as decided, in the shape `madang_commit` takes.

use std::collections::BTreeMap;

use madang_rules::{
    duel::Challenge,
    event::{MapEvent, NoOpenRoom, PlayerEvent, Stream},
    id::{MatchId, PlayerId, StackId},
    journal::{Record, Recorder},
    map_of,
    mud::{
        chat::{ChatMessage, MessageType},
        creation::CreatedCharacter,
        inventory::Stack,
        player::Player,
        proficiency::SpellPractice,
    },
    time::{Iso, Millis},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::RawValue};

use crate::{
    fault::Fault,
    rooms::Rooms,
    snapshot::{Receipt, Snapshot},
    store::Store,
};

#[derive(Serialize)]
pub struct NewReceipt<'a> {
    pub player: PlayerId,
    pub key: &'a str,
    pub fingerprint: &'a str,
    pub reply: &'a str,
}

#[derive(Serialize)]
struct Arguments<'a> {
    p_change: Change<'a>,
}

#[derive(Serialize)]
struct Change<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<NewReceipt<'a>>,
    /// For the ledger.
    reason: String,
    matches: Vec<MatchChange>,
    players: Vec<PlayerChange<'a>>,
    events: Vec<Event<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    challenges: Option<ChallengeChange<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chat: Vec<ChatRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    word_result: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found_no_room: Option<NoOpenRoom>,
}

/// Documents travel as text, which Postgres stores without parsing them a second time.
#[derive(Serialize)]
pub struct MatchChange {
    pub id: MatchId,
    pub kind: &'static str,
    /// Absent for a new match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<i64>,
    /// Null once it has ended.
    pub due_at: Option<Millis>,
    pub document: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<StepRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_hash: Option<String>,
    /// Absent if they are as they were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<PlayerId>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<Box<RawValue>>,
}

#[derive(Serialize)]
pub struct StepRow {
    match_id: MatchId,
    no: u32,
    record: String,
}

#[derive(Serialize)]
struct PlayerChange<'a> {
    id: PlayerId,
    version: i64,
    profile: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stacks: Vec<&'a Stack>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    emptied: Vec<StackId>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    proficiencies: Map<String, Value>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    spells: BTreeMap<&'a String, &'a SpellPractice>,
}

#[derive(Serialize)]
struct ChallengeChange<'a> {
    withdrawn: Vec<&'a Challenge>,
    made: Vec<&'a Challenge>,
}

#[derive(Serialize)]
struct ChatRow<'a> {
    message_id: &'a str,
    map_id: &'a str,
    sender_id: PlayerId,
    sender_name: &'a str,
    message_type: MessageType,
    recipient_id: Option<PlayerId>,
    recipient_name: Option<&'a str>,
    content: &'a str,
    created_at: Iso,
}

#[derive(Serialize)]
struct Event<'a> {
    topic: String,
    payload: Payload<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Payload<'a> {
    Player(&'a PlayerEvent),
    Room(&'a RawValue),
    Map(Box<MapEvent>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Committed {},
    /// Something changed since the load, and nothing was written.
    Stale {},
    /// A copy of the request got there first.
    Repeat(Receipt),
}

/// The fields that differ, as a JSON object. Only these are written, so what the rules read leniently
/// and did not change stays as it was stored.
macro_rules! changed {
    ($old:expr, $new:expr; $($field:ident),+) => {{
        let mut patch = Map::new();
        $(if $old.$field != $new.$field {
            patch.insert(stringify!($field).to_owned(), json(&$new.$field));
        })+
        patch
    }};
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

fn missing_from<'a, T: PartialEq>(all: &'a [T], others: &[T]) -> Vec<&'a T> {
    all.iter().filter(|item| !others.contains(item)).collect()
}

fn player_change<'a>(
    old: &Player,
    new: &'a Player,
    version: i64,
    created: Option<&CreatedCharacter>,
) -> PlayerChange<'a> {
    let mut profile = changed!(old.profile, new.profile; level, experience, gold, stamina, stamina_updated_at,
        current_hp, current_mp, current_map_id, injuries, religion, karma, whisper_charges, crystal_tier,
        rest_since, rest_minutes, daily_casts);
    // The scheduler rewrites this pair without raising the version, so half of it must never be written alone.
    if profile.contains_key("stamina") || profile.contains_key("stamina_updated_at") {
        profile.insert("stamina".to_owned(), new.profile.stamina.into());
        profile.insert("stamina_updated_at".to_owned(), json(&new.profile.stamina_updated_at));
    }
    if let Some(character) = created {
        profile.insert("character".to_owned(), json(character));
        profile.insert("max_stamina".to_owned(), new.max_stamina().into());
    }
    PlayerChange {
        id: new.id,
        version,
        profile,
        stacks: missing_from(&new.inventory, &old.inventory),
        emptied: old.inventory.iter().map(|stack| stack.id).filter(|&id| new.stack(id).is_err()).collect(),
        proficiencies: changed!(old.proficiencies, new.proficiencies; weapon, magic, medical),
        spells: map_of(new.spells.iter().filter(|(id, practice)| old.spells.get(*id) != Some(practice))),
    }
}

impl MatchChange {
    pub fn new(
        id: MatchId,
        kind: &'static str,
        due_at: Option<Millis>,
        record: Record,
        steps_of: MatchId,
    ) -> Self {
        let step =
            record.step.map(|text| StepRow { match_id: steps_of, no: record.journal.steps, record: text });
        let document = record.document;
        Self { id, kind, version: None, due_at, document, step, seed_hash: None, seats: None, listing: None }
    }
}

fn fight_change(snapshot: &Snapshot, recorder: &Recorder<'_>) -> Option<MatchChange> {
    let (fight, record) = (recorder.played.scene.fight.as_ref()?, recorder.fight(&snapshot.fight.journal)?);
    let change = MatchChange::new(fight.id, (&fight.kind).into(), fight.due_at(), record, fight.id);
    Some(if snapshot.scene.fight.as_ref().is_some_and(|old| old.id == fight.id) {
        MatchChange { version: Some(snapshot.fight.version), ..change }
    } else {
        MatchChange { seed_hash: Some(fight.dice.seed.hash()), seats: Some(fight.players.clone()), ..change }
    })
}

fn events<'a>(recorder: &Recorder<'a>, to_room: &'a [Box<RawValue>]) -> Vec<Event<'a>> {
    let (out, room) = (&recorder.played.out, recorder.played.scene.room.as_ref());
    let to_players =
        out.to_players.iter().map(|(id, event)| (Stream::Player(*id).into(), Payload::Player(event)));
    let to_room =
        to_room.iter().filter_map(|event| Some((Stream::Room(room?.id).into(), Payload::Room(event))));
    let to_maps = out.to_maps.iter().map(|message| {
        (format!("map:{}", message.map_id), Payload::Map(MapEvent::ChatMessage(message.clone()).into()))
    });
    // By topic, the order in which streams are locked. Each stream keeps its own order.
    let mut events = Vec::new();
    for (topic, payload) in to_players.chain(to_room).chain(to_maps) {
        events.insert(
            events.partition_point(|event: &Event<'_>| event.topic <= topic),
            Event { topic, payload },
        );
    }
    events
}

fn chat_row(message: &ChatMessage) -> ChatRow<'_> {
    ChatRow {
        message_id: &message.id,
        map_id: &message.map_id,
        sender_id: message.sender_id,
        sender_name: &message.sender_name,
        message_type: message.message_type,
        recipient_id: message.recipient_id,
        recipient_name: message.recipient_name.as_deref(),
        content: &message.content,
        created_at: message.created_at,
    }
}

pub async fn commit(
    store: &Store<'_>,
    snapshot: &Snapshot,
    recorder: &Recorder<'_>,
    receipt: Option<NewReceipt<'_>>,
    rooms: Option<&Rooms>,
) -> Result<Outcome, Fault> {
    let (old, played) = (&snapshot.scene, recorder.played);
    let fight = fight_change(snapshot, recorder);
    let room = rooms.map(|rooms| (rooms.write)(snapshot, recorder)).unwrap_or_default();

    // `versions` is ordered by id, which is the order in which profiles are locked.
    let touched = snapshot.versions.iter().filter(|(id, _)| played.touched.contains(id));
    let players = touched.filter_map(|(&id, &version)| {
        Some(player_change(
            old.player(id)?,
            played.scene.player(id)?,
            version,
            played.out.new_character.as_ref(),
        ))
    });
    let label = recorder.command.map_or("sweep".to_owned(), |command| command.label());
    let challenges = &played.scene.challenges;
    let p_change = Change {
        receipt,
        reason: fight
            .as_ref()
            .map_or(label.clone(), |fight| format!("{label} in {} {}", fight.kind, fight.id)),
        matches: fight.into_iter().chain(room.matches).collect(),
        players: players.collect(),
        events: events(recorder, &room.events),
        challenges: (*challenges != old.challenges).then(|| ChallengeChange {
            withdrawn: missing_from(&old.challenges, challenges),
            made: missing_from(challenges, &old.challenges),
        }),
        chat: played.out.chat_history.iter().map(chat_row).collect(),
        word_result: room.result,
        found_no_room: played.out.found_no_room,
    };
    store.call("madang_commit", &Arguments { p_change }).await
}
