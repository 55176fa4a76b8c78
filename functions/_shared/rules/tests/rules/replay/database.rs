//! The database in memory. It answers a load and takes a commit in their own JSON, with versions and steps.

use std::{collections::BTreeMap, sync::LazyLock};

use madang_rules::{
    RULES_HASH,
    action::{Action, Command},
    all_games::{AllGames, LoadPlan},
    context::Context,
    decide::{Answer, decide},
    dice::{Dice, Seed, SeededDice},
    document::Document,
    id::{MatchId, PlayerId},
    mud::{
        catalog::Catalog,
        duel::challenge::Challenge,
        fight::Fight,
        player::{Player, stamina},
        vocabulary::sky::WorldSettings,
    },
    registry::{MatchKind, ReplayContent},
    replay::{Recording, Replay},
    request,
    time::{HOUR_MS, Millis},
    word::{
        actions::{submit_word::SubmitWord, word_room::RoomCommand},
        dictionary::{Dictionary, Edits},
        room::Room,
    },
};
use serde_json::{Value, from_value, json};

use crate::{
    skirmish::content::{CATALOG, novice},
    support::{Commit, START, Served, player_id},
    word::test_room::{dictionary_of, loop_words},
};

pub static DICTIONARY: LazyLock<Dictionary<'static>> = LazyLock::new(|| dictionary_of(&loop_words()));

/// A finished match.
#[derive(Debug, Clone)]
pub struct Match {
    pub kind: &'static str,
    pub seed_hash: String,
    pub document: String,
    pub steps: Vec<String>,
    /// What its players were sent.
    events: Vec<Value>,
}

/// Of a commit's events, those that are the match's own. A fight's may share the commit with a whisper.
fn own_events(events: &Value, is_room: bool) -> Vec<Value> {
    let of_fights = [
        "battle_log",
        "battle_end",
        "duel_start",
        "duel_action",
        "duel_end",
        "skirmish_kill",
        "skirmish_update",
    ];
    let is_own = |event: &&Value| {
        if is_room {
            event["seq"].is_number()
        } else {
            of_fights.iter().any(|&it| event["payload"]["type"] == it)
        }
    };
    let mut own: Vec<Value> = events.as_array().unwrap().iter().filter(is_own).cloned().collect();
    own.sort_by_key(|event| event["topic"].to_string());
    own
}

impl Match {
    pub fn replay(&self, catalog: &Catalog, dictionary: &Dictionary<'_>) -> Replay {
        let recording =
            Recording { seed_hash: &self.seed_hash, document: &self.document, steps: &self.steps };
        MatchKind::named(self.kind).unwrap().replay.unwrap()(
            &recording,
            ReplayContent { catalog, dictionary, earlier_dictionaries: &[] },
        )
    }

    /// Returns its steps.
    #[track_caller]
    pub fn assert_replays(&self) -> Vec<Value> {
        let replayed = self.replay(&CATALOG, &DICTIONARY);
        assert_eq!(replayed.error, None, "a {} of {:#?}", self.kind, self.steps);
        assert!(!replayed.rules_changed && !replayed.content_changed);
        assert_eq!(replayed.seed.unwrap().hash(), self.seed_hash);
        let events = replayed
            .steps
            .iter()
            .flat_map(|step| own_events(&json!(step.announced.events), self.kind == "word"));
        assert_eq!(events.collect::<Vec<_>>(), self.events);
        self.steps.iter().map(|step| serde_json::from_str(step).unwrap()).collect()
    }
}

struct MatchRow {
    kind: &'static str,
    version: i64,
    due_at: Option<Millis>,
    seed_hash: Option<String>,
    document: String,
}

#[derive(Default)]
struct History {
    steps: Vec<String>,
    events: Vec<Value>,
}

/// Three novices, and at most one room.
pub struct Database {
    pub now: Millis,
    pub world: WorldSettings,
    pub finished: Vec<Match>,
    banned: Vec<PlayerId>,
    players: BTreeMap<PlayerId, (i64, Player)>,
    challenges: Vec<Challenge>,
    fight_seats: BTreeMap<PlayerId, MatchId>,
    matches: BTreeMap<MatchId, MatchRow>,
    histories: BTreeMap<MatchId, History>,
    edits: Edits,
    edits_revision: i64,
    entropy: SeededDice,
}

impl Database {
    pub fn new(seed: u8) -> Self {
        Self {
            now: START,
            world: WorldSettings { skirmish_rewards: true, ..WorldSettings::default() },
            finished: Vec::new(),
            banned: Vec::new(),
            players: [1, 2, 3].map(player_id).map(|id| (id, (1, novice(id)))).into(),
            challenges: Vec::new(),
            fight_seats: BTreeMap::new(),
            matches: BTreeMap::new(),
            histories: BTreeMap::new(),
            edits: Edits::new(),
            edits_revision: 0,
            entropy: SeededDice::new(Seed([seed; 32])),
        }
    }

    /// A write from elsewhere, such as the operator's.
    pub fn change_player(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        let (version, player) = self.players.get_mut(&id).unwrap();
        change(player);
        *version += 1;
    }

    pub fn ban(&mut self, id: PlayerId) {
        self.banned.push(id);
        self.matches.values_mut().for_each(|row| row.due_at = row.due_at.map(|_| self.now));
    }

    pub fn delete_player(&mut self, id: PlayerId) {
        self.players.remove(&id);
        self.fight_seats.remove(&id);
    }

    /// The scheduler's write, which raises no version.
    pub fn recover_stamina(&mut self) {
        self.players.values_mut().for_each(|(_, player)| stamina::restore(player, 0, self.now));
    }

    pub fn edit_dictionary(&mut self, edits: Edits) {
        self.edits.extend(edits);
        self.edits_revision += 1;
    }

    pub fn fight_document(&mut self, player: PlayerId) -> &mut String {
        &mut self.matches.get_mut(&self.fight_seats[&player]).unwrap().document
    }

    pub fn room(&self) -> Option<Room> {
        let row = self.matches.values().find(|row| row.kind == "room" && row.due_at.is_some())?;
        Some(Document::open(&row.document).unwrap().state)
    }

    pub fn live_fight(&self, player: PlayerId) -> Option<Fight> {
        let row = &self.matches[self.fight_seats.get(&player)?];
        row.due_at.map(|_| Document::open(&row.document).unwrap().state)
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

    pub fn send<A: Action<Game: Served>>(&mut self, caller: PlayerId, body: Value) -> Value {
        let action: A = request::parse(body.to_string().as_bytes()).unwrap();
        loop {
            match self.attempt(Some(caller), Some(&action), &Action::load_plan(&action)) {
                Answer::Accepted(reply) | Answer::Refused { reply, .. } => {
                    return serde_json::from_str(&reply).unwrap();
                }
                Answer::Settled => {}
            }
        }
    }

    pub fn sweep(&mut self) {
        let overdue = self.matches.iter().filter(|(_, row)| row.due_at.is_some_and(|at| at <= self.now));
        for id in overdue.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.attempt::<AllGames>(None, None, &LoadPlan { overdue: Some(id), ..LoadPlan::default() });
        }
    }

    pub fn finish_all(&mut self) {
        self.now += HOUR_MS;
        self.sweep();
        assert!(self.matches.values().all(|row| row.due_at.is_none()));
    }

    fn attempt<G: Served>(
        &mut self,
        caller: Option<PlayerId>,
        command: Option<&dyn Command<G>>,
        plan: &G::LoadPlan,
    ) -> Answer {
        let loaded = G::open(&self.load(caller, &json!(plan)).to_string(), plan).unwrap();
        let entropy = Seed(*[*self.entropy.mint().as_bytes(); 2].as_flattened().first_chunk().unwrap());
        let context = Context { now: loaded.now, caller, entropy };
        let decided =
            decide::<G>(&loaded.snapshot, G::content(&CATALOG, &DICTIONARY), context, command, RULES_HASH);
        if let Some(changes) = &decided.changes {
            self.commit(&Commit::of(changes));
        }
        decided.answer
    }

    fn match_json(&self, id: MatchId) -> Value {
        let MatchRow { version, due_at, document, .. } = &self.matches[&id];
        let document: Value = serde_json::from_str(document).unwrap();
        json!({ "id": id, "version": version, "is_running": due_at.is_some(), "is_set_aside": false, "document": document })
    }

    fn load(&self, caller: Option<PlayerId>, request: &Value) -> Value {
        let overdue: Option<MatchId> = from_value(request["overdue"].clone()).unwrap();
        let opponent: Option<PlayerId> = from_value(request["opponent"].clone()).unwrap();
        let caller_in_mud = caller.filter(|_| request["mud"] == true);

        let overdue_fight = overdue.filter(|id| self.matches[id].kind != "room");
        let fight = overdue_fight.or_else(|| self.fight_seats.get(&caller_in_mud?).copied());
        let mut ids = match fight.filter(|id| self.matches[id].due_at.is_some()) {
            Some(live) => {
                self.fight_seats.iter().filter(|(_, id)| **id == live).map(|(&player, _)| player).collect()
            }
            None => Vec::from_iter(caller_in_mud),
        };
        ids.extend(opponent.filter(|id| !ids.contains(id)));
        let players = ids
            .iter()
            .map(|id| &self.players[id])
            .map(|(version, player)| json!({ "version": version, "player": player }));
        let challenges = self.challenges.iter().filter(|it| {
            request["challenges"] == true
                && it.expires_at > self.now
                && it.parties().iter().any(|id| ids.contains(id))
        });

        let room = self.room().filter(|room| match request["room"]["by"].as_str() {
            Some("own") => caller.is_some_and(|id| room.has(id)),
            Some(_) => true,
            None => overdue == Some(room.id),
        });
        // They differ from one load to the next, so a match must keep those of its start.
        let rating = json!({ "rating": 1400 + self.now.0 % 300, "deviation": 120 });
        let stakes = json!({ "ratings": { player_id(1).to_string(): rating }, "meetings": [] });
        json!({ "snapshot": {
            "now": self.now,
            "players": players.collect::<Value>(),
            "fight": fight.map(|id| self.match_json(id)),
            "challenges": challenges.collect::<Vec<_>>(),
            "expelled": self.banned,
            "world": self.world,
            "word_chain": {
                "seated": room.iter().flat_map(Room::humans).map(|member| member.id).filter(|id| !self.banned.contains(id)).collect::<Vec<_>>(),
                "room": room.map(|room| self.match_json(room.id)),
                "edits": { "revision": self.edits_revision, "words": self.edits },
                "own_names": { "nickname": "손" },
                "stakes": request.get("stakes").map(|_| &stakes),
            },
            "readings": {
                "opponent_is_fighting": opponent.is_some_and(|id| self.live_fight(id).is_some()),
                "duel_stakes": opponent.map(|_| &stakes),
                "page": { "seq": 0, "reset": false, "more": false, "events": [] },
            },
        }})
    }

    fn commit(&mut self, commit: &Commit) {
        for (id, (version, player)) in &mut self.players {
            if let Some(write) = commit.write_of(*id) {
                assert_eq!(write["version"], *version);
                commit.apply_to_player(player, self.now);
                *version += 1;
            }
        }
        commit.apply_to_challenges(&mut self.challenges);
        for write in commit.matches() {
            self.write_step(write, commit);
            self.write_match(write);
        }
    }

    fn write_step(&mut self, write: &Value, commit: &Commit) {
        let Some(step) = write.get("step") else { return };
        let history = self.histories.entry(from_value(step["match_id"].clone()).unwrap()).or_default();
        history.steps.push(step["record"].as_str().unwrap().to_owned());
        assert_eq!(step["no"], history.steps.len());
        history.events.extend(own_events(&commit.0["events"], write["kind"] == "room"));
    }

    fn write_match(&mut self, write: &Value) {
        let id: MatchId = from_value(write["id"].clone()).unwrap();
        let old = self.matches.remove(&id);
        assert_eq!(write["version"].as_i64(), old.as_ref().map(|old| old.version));
        let row = MatchRow {
            kind: MatchKind::named(write["kind"].as_str().unwrap()).unwrap().name,
            version: write["version"].as_i64().unwrap_or(0) + 1,
            due_at: from_value(write["due_at"].clone()).unwrap(),
            seed_hash: old
                .map_or_else(|| write["seed_hash"].as_str().map(str::to_owned), |old| old.seed_hash),
            document: write["document"].as_str().unwrap().to_owned(),
        };
        if write["slot"] == "fight" {
            let players: Vec<PlayerId> = from_value(write["seats"].clone()).unwrap();
            self.fight_seats.extend(players.into_iter().map(|player| (player, id)));
        }
        if let (None, Some(seed_hash)) = (row.due_at, row.seed_hash.clone()) {
            let History { steps, events } = self.histories.remove(&id).unwrap();
            self.finished.push(Match {
                kind: row.kind,
                seed_hash,
                document: row.document.clone(),
                steps,
                events,
            });
        }
        self.matches.insert(id, row);
    }
}
