//! One room on a server, with a word list of the test's own.

use madang_rules::{
    fingerprint::fingerprint,
    id::PlayerId,
    word::{
        actions::{submit_word::SubmitWord, word_room::RoomCommand},
        dictionary::{self, Dictionary, Edits, Lists, Tier, WordStatus},
        game::Game,
        hangul::Word,
    },
};
use serde_json::{Value, json};

use crate::{
    skirmish::content::CATALOG,
    support::{Server, player_id},
};

/// Words apart by spaces. Each is common, unless a colon and another status follow it.
pub fn statuses_of(list: &str) -> Edits {
    let entry = |entry: &str| {
        let (word, status) = entry.split_once(':').unwrap_or((entry, "common"));
        (Word::new(word).unwrap(), serde_json::from_value(json!(status)).unwrap())
    };
    list.split_whitespace().map(entry).collect()
}

/// A child knows every common word.
pub fn lists_of(list: &str) -> Lists {
    let words = statuses_of(list);
    let common = words.iter().filter(|(_, status)| **status == WordStatus::Listed(Tier::Common));
    Lists { for_beginners: common.map(|(word, _)| word.clone()).collect(), words, ..Lists::default() }
}

pub fn compiled(lists: &Lists) -> Dictionary<'static> {
    let maps = dictionary::compile(lists).unwrap();
    let hash = fingerprint(&[&maps.words]).leak();
    Dictionary::open(maps.words.leak(), maps.index.leak(), hash).unwrap()
}

pub fn dictionary_of(list: &str) -> Dictionary<'static> {
    compiled(&lists_of(list))
}

/// 가?가, with a plain vowel: each follows any other, and is worth 3 before the speed bonus.
pub fn loop_word(number: usize) -> String {
    let middle = 0xAC00 + number as u32 / 28 * 588 + number as u32 % 28;
    format!("가{}가", char::from_u32(middle).unwrap())
}

/// Enough of them for any game here.
pub fn loop_words() -> String {
    (0..120).map(|number| loop_word(number) + " ").collect()
}

pub fn host() -> PlayerId {
    player_id(1)
}

pub fn id_in(value: &Value) -> PlayerId {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn types(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["type"].as_str().unwrap()).collect()
}

/// `actual` has these members, and perhaps others.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(name), Some(value), "`{name}` of {actual}");
    }
}

#[track_caller]
pub fn assert_refused(reply: &Value, code: &str) {
    assert_holds(reply, json!({ "success": false, "code": code }));
}

#[derive(Clone)]
pub struct TestRoom {
    pub server: Server<'static>,
    pub room_id: Value,
    /// Of the latest game.
    pub seats: Vec<PlayerId>,
    commits_heard: usize,
}

impl TestRoom {
    pub fn empty(words: &str, seed: u8) -> Self {
        let mut server = Server::new(&CATALOG, seed);
        server.dictionary = dictionary_of(words);
        Self { server, room_id: Value::Null, seats: Vec::new(), commits_heard: 0 }
    }

    /// Players 1 to `humans` in a room that the first opened. `settings` may hold a `preset` too.
    pub fn waiting(words: &str, settings: Value, humans: u8) -> Self {
        Self::empty(words, 7).open(settings, humans)
    }

    pub fn open(mut self, settings: Value, humans: u8) -> Self {
        let create = json!({ "action": "create", "preset": settings["preset"], "settings": settings });
        self.room_id = self.must(host(), create)["room"]["id"].clone();
        for guest in 2..=humans {
            self.must(player_id(guest), json!({ "action": "join" }));
        }
        self.news();
        self
    }

    /// The same with a game just begun, and its opening events heard.
    pub fn playing(words: &str, settings: Value, humans: u8) -> Self {
        let mut test_room = Self::waiting(words, settings, humans);
        test_room.start();
        test_room
    }

    /// Everyone gets ready and the host starts. Returns the events of the start.
    pub fn start(&mut self) -> Vec<Value> {
        let room = self.server.stored.room.as_ref().unwrap();
        let humans: Vec<_> = room.humans().map(|member| member.id).collect();
        for &guest in &humans[1..] {
            self.must(guest, json!({ "action": "ready", "ready": true }));
        }
        self.news();
        self.must(humans[0], json!({ "action": "start" }));
        let events = self.news();
        self.seats = events[0]["players"].as_array().unwrap().iter().map(id_in).collect();
        events
    }

    pub fn act(&mut self, player: PlayerId, mut body: Value) -> Value {
        body["room_id"] = self.room_id.clone();
        self.server.nickname = Some(Self::name(player));
        self.server.send::<RoomCommand>(player, body)
    }

    #[track_caller]
    pub fn must(&mut self, player: PlayerId, body: Value) -> Value {
        let reply = self.act(player, body);
        assert_eq!(reply["success"], true, "{reply}");
        reply
    }

    pub fn name(player: PlayerId) -> String {
        format!("선수{}", player.0.as_u128())
    }

    pub fn add_computer(&mut self, level: &str) -> PlayerId {
        let reply = self.must(host(), json!({ "action": "add-computer", "level": level }));
        id_in(&reply["room"]["members"].as_array().unwrap().last().unwrap()["id"])
    }

    #[track_caller]
    pub fn view(&mut self, player: PlayerId) -> Value {
        self.must(player, json!({ "action": "tick" }))["room"].take()
    }

    pub fn leave(&mut self, player: PlayerId) -> Value {
        self.must(player, json!({ "action": "leave" }))
    }

    pub fn game(&mut self) -> &mut Game {
        self.server.stored.room.as_mut().unwrap().game.as_mut().unwrap()
    }

    pub fn is_playing(&self) -> bool {
        self.server.stored.room.as_ref().is_some_and(|room| room.game.is_some())
    }

    pub fn mover(&mut self) -> PlayerId {
        self.game().mover().id
    }

    pub fn set_scores(&mut self, scores: &[i64]) {
        self.game().seats.iter_mut().zip(scores).for_each(|(seat, &score)| seat.score = score);
    }

    pub fn scores(&mut self) -> Vec<i64> {
        self.game().seats.iter().map(|seat| seat.score).collect()
    }

    pub fn submit_as(&mut self, player: PlayerId, word: &str) -> Value {
        self.server.send::<SubmitWord>(player, json!({ "room_id": self.room_id, "word": word }))
    }

    pub fn submit(&mut self, word: &str) -> Value {
        let mover = self.mover();
        self.submit_as(mover, word)
    }

    /// The players on turn play these words, one each, and every one is accepted.
    #[track_caller]
    pub fn play(&mut self, words: &str) -> Value {
        let mut reply = Value::Null;
        for word in words.split_whitespace() {
            reply = self.submit(word);
            assert_eq!(reply["valid"], true, "{word}: {reply}");
        }
        reply
    }

    /// So many turns, each a [`loop_word`] after `thinking_ms`.
    #[track_caller]
    pub fn play_loop(&mut self, turns: usize, thinking_ms: i64) -> Value {
        let mut reply = Value::Null;
        for _ in 0..turns {
            self.server.wait(thinking_ms);
            let word = loop_word(self.game().used.len());
            reply = self.play(&word);
        }
        reply
    }

    pub fn use_item(&mut self, item: &str) -> Value {
        let mover = self.mover();
        self.act(mover, json!({ "action": "item", "item": item }))
    }

    /// Lets time pass with nobody asking, then sweeps. Returns what that announced.
    pub fn idle(&mut self, ms: i64) -> Vec<Value> {
        self.news();
        self.server.wait(ms);
        self.server.sweep();
        self.news()
    }

    /// Lets the computer on turn finish thinking.
    pub fn let_computer_think(&mut self) -> Vec<Value> {
        let game = self.game();
        let left_ms = game.turn_started_at + game.thinking_ms.unwrap() - self.server.now;
        self.idle(left_ms)
    }

    pub fn time_out(&mut self) -> Vec<Value> {
        let left_ms = self.game().deadline - self.server.now;
        self.idle(left_ms + 1)
    }

    /// The operator's single-word edits, written as for [`statuses_of`].
    pub fn edit(&mut self, list: &str) {
        self.server.edits.extend(statuses_of(list));
    }

    pub fn forget(&mut self) {
        (self.server.commits, self.commits_heard) = (Vec::new(), 0);
    }

    /// The room's events since the last call.
    pub fn news(&mut self) -> Vec<Value> {
        let heard = std::mem::replace(&mut self.commits_heard, self.server.commits.len());
        self.server.commits[heard..].iter().flat_map(|commit| commit.events("room:")).collect()
    }
}
