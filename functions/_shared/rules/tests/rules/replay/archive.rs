//! The database in memory: it loads only what a command needs, and keeps matches as the commit does.

use std::{collections::BTreeMap, sync::LazyLock};

use madang_rules::{
    actions::{Action, Command, submit_word::SubmitWord, word_room::RoomCommand},
    dice::{Dice, Seed, SeededDice},
    duel::Challenge,
    event::Outbox,
    id::{MatchId, PlayerId},
    journal::{Document, Journal, Record, Recorder, Step, Versions},
    mud::player::Player,
    play::{Answer, Context, play},
    replay::{Recording, replay},
    request,
    scene::{Fight, Needs, Page, Readings, RoomQuery, Scene, WorldSettings},
    time::{HOUR_MS, Millis},
    word::{
        dictionary::{Dictionary, Edits},
        room::Room,
    },
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    skirmish::content::{CATALOG, novice},
    support::{START, player_id},
    word::parlour::{dictionary_of, loop_words},
};

pub static DICTIONARY: LazyLock<Dictionary<'static>> = LazyLock::new(|| dictionary_of(&loop_words()));

#[derive(Debug, Clone, Default)]
pub struct Match {
    pub kind: &'static str,
    pub seed_hash: String,
    pub document: String,
    pub steps: Vec<String>,
    /// What its players were sent.
    events: Vec<Value>,
}

/// The events that are a match's own. A `move` that changes nothing is announced, but is no step.
fn events_of(kind: &str, out: &Outbox) -> Vec<Value> {
    if kind == "word" {
        return out.to_room.iter().map(|event| json!(event)).collect();
    }
    let own = ["battle_log", "battle_end", "duel_start", "duel_action", "duel_end", "skirmish_kill"];
    let is_own =
        |event: &Value| own.iter().any(|&it| event["type"] == it) || event["skirmish"]["seed"].is_string();
    out.to_players.iter().map(|(_, event)| json!(event)).filter(is_own).collect()
}

impl Match {
    pub fn recording(&self) -> Recording<'_> {
        Recording { seed_hash: &self.seed_hash, document: &self.document, steps: &self.steps }
    }

    #[track_caller]
    pub fn assert_replays(&self) -> Vec<Step> {
        let replayed = replay(&self.recording(), &CATALOG, *DICTIONARY);
        assert_eq!(replayed.fault, None, "a {} of {:#?}", self.kind, self.steps);
        assert!(!replayed.rules_changed && !replayed.content_changed);
        assert_eq!(replayed.seed.unwrap().hash(), self.seed_hash);
        let events = replayed.chapters.iter().flat_map(|chapter| events_of(self.kind, &chapter.out));
        assert_eq!(events.collect::<Vec<_>>(), self.events);
        replayed.chapters.into_iter().map(|chapter| chapter.step).collect()
    }

    fn add(&mut self, record: Record, out: &Outbox) {
        self.document = record.document;
        self.steps.extend(record.step);
        assert_eq!(self.steps.len(), record.journal.steps as usize);
        self.events.extend(events_of(self.kind, out));
    }
}

fn open<T: DeserializeOwned>(document: Option<&String>) -> (Option<T>, Journal) {
    let document = document.map(|text| serde_json::from_str::<Document<T>>(text).unwrap());
    document.map_or_else(Default::default, |it| (Some(it.state), it.journal))
}

/// Three novices, and at most one room.
pub struct Archive {
    pub now: Millis,
    pub world: WorldSettings,
    pub finished: Vec<Match>,
    players: BTreeMap<PlayerId, Player>,
    versions: Versions,
    challenges: Vec<Challenge>,
    seats: BTreeMap<PlayerId, MatchId>,
    fights: BTreeMap<MatchId, Match>,
    room: Option<String>,
    game: Option<Match>,
    edits: Edits,
    edits_revision: i64,
    entropy: SeededDice,
}

impl Archive {
    pub fn new(seed: u8) -> Self {
        let ids = [1, 2, 3].map(player_id);
        Self {
            now: START,
            world: WorldSettings { skirmish_rewards: true, ..WorldSettings::default() },
            finished: Vec::new(),
            players: ids.map(|id| (id, novice(id))).into(),
            versions: ids.map(|id| (id, 1)).into(),
            challenges: Vec::new(),
            seats: BTreeMap::new(),
            fights: BTreeMap::new(),
            room: None,
            game: None,
            edits: Edits::new(),
            edits_revision: 0,
            entropy: SeededDice::new(Seed([seed; 32])),
        }
    }

    /// A write from elsewhere, such as the operator's.
    pub fn change_player(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        change(self.players.get_mut(&id).unwrap());
        *self.versions.get_mut(&id).unwrap() += 1;
    }

    /// The scheduler's write, which raises no version.
    pub fn recover_stamina(&mut self) {
        self.players.values_mut().for_each(|player| _ = player.restore_stamina(0, self.now));
    }

    pub fn edit_dictionary(&mut self, edits: Edits) {
        self.edits.extend(edits);
        self.edits_revision += 1;
    }

    pub fn room(&self) -> Option<Room> {
        open(self.room.as_ref()).0
    }

    pub fn live_fight(&self, player: PlayerId) -> Option<Fight> {
        open::<Fight>(Some(&self.fights[self.seats.get(&player)?].document))
            .0
            .filter(|fight| !fight.is_over())
    }

    /// Between players 1 and 2.
    pub fn start_word_game(&mut self, settings: Value) {
        self.send::<RoomCommand>(player_id(1), json!({ "action": "create", "settings": settings }));
        let room_id = self.room().unwrap().id;
        for (player, action) in [(2, "join"), (2, "ready"), (1, "start")] {
            self.send::<RoomCommand>(
                player_id(player),
                json!({ "action": action, "room_id": room_id, "ready": true }),
            );
        }
    }

    pub fn submit(&mut self, word: &str) -> Value {
        let room = self.room().unwrap();
        self.send::<SubmitWord>(room.game.unwrap().mover().id, json!({ "room_id": room.id, "word": word }))
    }

    pub fn send<A: Action>(&mut self, caller: PlayerId, body: Value) -> Value {
        let action: A = request::parse(body.to_string().as_bytes()).unwrap();
        loop {
            match self.attempt(Some(caller), Some(&action), &Action::needs(&action)) {
                Answer::Done(reply) => return serde_json::from_str(&reply).unwrap(),
                Answer::Refused(failure) => return json!(failure),
                Answer::Again => {}
            }
        }
    }

    pub fn sweep(&mut self) {
        let fights = self.seats.keys().filter_map(|&player| self.live_fight(player));
        let due = fights.map(|it| (it.id, it.due_at())).chain(self.room().map(|it| (it.id, it.due_at())));
        for (id, _) in due.filter(|(_, at)| at.is_some_and(|at| at <= self.now)).collect::<Vec<_>>() {
            self.attempt(None, None, &Needs { overdue: Some(id), ..Needs::default() });
        }
    }

    pub fn finish_all(&mut self) {
        self.now = self.now + HOUR_MS;
        self.sweep();
        assert!(self.room.is_none() && self.seats.keys().all(|&player| self.live_fight(player).is_none()));
    }

    fn load(&self, caller: Option<PlayerId>, needs: &Needs) -> (Scene, [Journal; 2]) {
        let caller_in_mud = caller.filter(|_| needs.mud);
        let fight_id = needs.overdue.or_else(|| self.seats.get(&caller_in_mud?).copied());
        let (fight, fight_journal) =
            open::<Fight>(fight_id.and_then(|id| Some(&self.fights.get(&id)?.document)));
        let live = fight.as_ref().filter(|fight| !fight.is_over());
        let mut ids = live.map_or(Vec::from_iter(caller_in_mud), |fight| fight.players.clone());
        ids.extend(needs.opponent.filter(|id| !ids.contains(id)));
        let wanted = |it: &&Challenge| {
            needs.challenges && it.expires_at > self.now && it.parties().iter().any(|id| ids.contains(id))
        };

        let (room, room_journal) = open::<Room>(self.room.as_ref());
        let room = room.filter(|room| match needs.room {
            Some(RoomQuery::Own) => caller.is_some_and(|id| room.has(id)),
            Some(_) => true,
            None => needs.overdue == Some(room.id),
        });
        let players = ids.iter().map(|id| self.players[id].clone()).collect();
        let challenges = self.challenges.iter().filter(wanted).cloned().collect();
        (Scene { players, fight, challenges, room }, [fight_journal, room_journal])
    }

    fn attempt(&mut self, caller: Option<PlayerId>, command: Option<&dyn Command>, needs: &Needs) -> Answer {
        let (loaded, [fight_journal, room_journal]) = self.load(caller, needs);
        let readings = Readings {
            world: self.world,
            opponent_is_fighting: needs.opponent.is_some_and(|id| self.live_fight(id).is_some()),
            display_name: Some("손".to_owned()),
            page: Some(Page { seq: 0, reset: false, more: false, events: Vec::new() }),
            ..Readings::default()
        };
        let entropy = Seed(*[*self.entropy.mint().as_bytes(); 2].as_flattened().first_chunk().unwrap());
        let dictionary = (needs.room.is_some() || caller.is_none()).then(|| *DICTIONARY);
        let (now, catalog, edits) = (self.now, &*CATALOG, &self.edits);
        let context = Context { now, caller, entropy, readings: &readings, catalog, dictionary, edits };
        let played = play(&loaded, command, context);
        if !played.commits {
            return played.answer;
        }

        let (versions, edits_revision) = (&self.versions, self.edits_revision);
        let recorder =
            Recorder { loaded: &loaded, versions, edits_revision, command, context, played: &played };
        let (fight_record, room_record) = (recorder.fight(&fight_journal), recorder.room(&room_journal));
        if let Some((fight, record)) = played.scene.fight.as_ref().zip(fight_record) {
            self.store_fight(fight, record, &played.out);
        }
        if let Some((room, record)) = played.scene.room.as_ref().zip(room_record) {
            self.store_room(room, record, &played.out);
        }
        for &id in &played.touched {
            self.change_player(id, |player| player.clone_from(played.scene.player(id).unwrap()));
        }
        self.challenges.retain(|it| !loaded.challenges.contains(it));
        self.challenges.extend(played.scene.challenges);
        played.answer
    }

    fn store_fight(&mut self, fight: &Fight, record: Record, out: &Outbox) {
        let stored = self.fights.entry(fight.id).or_insert_with(|| {
            self.seats.extend(fight.players.iter().map(|&player| (player, fight.id)));
            Match { kind: (&fight.kind).into(), seed_hash: fight.dice.seed.hash(), ..Match::default() }
        });
        stored.add(record, out);
        if fight.is_over() {
            self.finished.push(stored.clone());
        }
    }

    fn store_room(&mut self, room: &Room, record: Record, out: &Outbox) {
        self.room = room.due_at().map(|_| record.document.clone());
        if let (None, Some(game)) = (&self.game, &room.game) {
            self.game = Some(Match { kind: "word", seed_hash: game.dice.seed.hash(), ..Match::default() });
        }
        if let Some(game) = &mut self.game {
            game.add(record, out);
        }
        self.finished.extend(self.game.take_if(|_| room.game.is_none()));
    }
}
