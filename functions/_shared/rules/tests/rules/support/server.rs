//! One fight and one room in memory, which a test may set up as it likes between commands.

use std::rc::Rc;

use madang_rules::{
    RULES_HASH,
    action::{Action, Command},
    all_games::{self, AllGames, Page},
    context::Context,
    decide::{Answer, decide},
    dice::{Dice, Seed, SeededDice},
    document::Document,
    game::Game,
    id::PlayerId,
    load::StoredMatch,
    mud::{
        self, Mud,
        catalog::Catalog,
        duel::challenge::Challenge,
        edition::Edition,
        fight::Fight,
        load::{Lookups, StoredPlayer},
        player::Player,
        vocabulary::sky::WorldSettings,
    },
    request,
    social::{self, Social},
    time::Millis,
    word::{
        self, WordChain,
        dictionary::{self, Dictionary, Edits, Lists},
        game::Terms,
        load::{OwnNames, Report, RevisedEdits},
        room::Room,
    },
};
use serde_json::Value;

use super::{Commit, START};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stored {
    pub players: Vec<Player>,
    pub fight: Option<Fight>,
    pub challenges: Vec<Challenge>,
    pub room: Option<Room>,
}

/// It stores what a decision's changes say, and nothing else.
#[derive(Clone)]
pub struct Server<'a> {
    pub now: Millis,
    pub stored: Stored,
    pub world: WorldSettings,
    pub lookups: Lookups,
    pub banned: Vec<PlayerId>,
    /// Of whoever calls next.
    pub nickname: Option<String>,
    pub edits: Edits,
    /// Of the next word game.
    pub terms: Terms,
    pub catalog: &'a Catalog,
    pub dictionary: Dictionary<'static>,
    pub commits: Vec<Commit>,
    entropy: SeededDice,
}

/// What a [`Server`] gives each game, in place of the load and the Worker.
pub trait Served: Game + Sized {
    fn snapshot(server: &Server<'_>) -> Self::Snapshot;
    fn content<'a>(catalog: &'a Catalog, dictionary: &'a Dictionary<'a>) -> Self::Content<'a>;
}

impl Served for Mud {
    fn snapshot(server: &Server<'_>) -> Self::Snapshot {
        let Stored { players, fight, challenges, .. } = &server.stored;
        mud::load::Snapshot {
            players: players
                .iter()
                .map(|player| StoredPlayer { version: 1, player: player.clone() })
                .collect(),
            fight: fight.clone().map(StoredMatch::without_row),
            challenges: challenges.clone(),
            world: server.world,
            lookups: server.lookups.clone(),
            expelled: server.banned.clone(),
            edition: Edition::default(),
            settings_version: String::new(),
        }
    }

    fn content<'a>(catalog: &'a Catalog, _: &'a Dictionary<'a>) -> Self::Content<'a> {
        catalog
    }
}

impl Served for WordChain {
    fn snapshot(server: &Server<'_>) -> Self::Snapshot {
        word::load::Snapshot {
            room: server.stored.room.clone().map(StoredMatch::without_row),
            edits: Rc::new(RevisedEdits { revision: 0, words: server.edits.clone() }),
            own_names: Some(OwnNames { character: None, nickname: server.nickname.clone() }),
            report: Report::default(),
            terms: server.terms.clone(),
            settings_version: String::new(),
            departed: server
                .banned
                .iter()
                .copied()
                .filter(|&id| server.stored.room.as_ref().is_some_and(|room| room.has(id)))
                .collect(),
        }
    }

    fn content<'a>(_: &'a Catalog, dictionary: &'a Dictionary<'a>) -> Self::Content<'a> {
        dictionary
    }
}

impl Served for Social {
    fn snapshot(server: &Server<'_>) -> Self::Snapshot {
        let person = |player: &Player| social::Person {
            id: player.id,
            name: None,
            is_blocked: false,
            is_barred: false,
        };
        social::Snapshot { people: server.stored.players.iter().map(person).collect() }
    }

    fn content<'a>(_: &'a Catalog, _: &'a Dictionary<'a>) -> Self::Content<'a> {}
}

impl Served for AllGames {
    fn snapshot(server: &Server<'_>) -> Self::Snapshot {
        let page = Some(Page { seq: 0, reset: false, more: false, events: Vec::new() });
        all_games::Snapshot {
            mud: Mud::snapshot(server),
            word: WordChain::snapshot(server),
            lookups: all_games::Lookups { page, digest: Some(0), ..Default::default() },
        }
    }

    fn content<'a>(catalog: &'a Catalog, dictionary: &'a Dictionary<'a>) -> Self::Content<'a> {
        all_games::Content { catalog, dictionary }
    }
}

impl<'a> Server<'a> {
    pub fn new(catalog: &'a Catalog, seed: u8) -> Self {
        let no_words = dictionary::compile(&Lists::default()).unwrap();
        Self {
            now: START,
            stored: Stored::default(),
            world: WorldSettings::default(),
            lookups: Lookups::default(),
            banned: Vec::new(),
            nickname: None,
            edits: Edits::new(),
            terms: Terms::default(),
            catalog,
            dictionary: Dictionary::open(no_words.words.leak(), no_words.index.leak(), "").unwrap(),
            commits: Vec::new(),
            entropy: SeededDice::new(Seed([seed; 32])),
        }
    }

    pub fn wait(&mut self, ms: i64) {
        self.now += ms;
    }

    /// Sends a body as a client would, and returns the reply.
    pub fn send<A: Action<Game: Served>>(&mut self, caller: PlayerId, body: Value) -> Value {
        let action: A = request::parse(body.to_string().as_bytes()).unwrap();
        // Only commands draw entropy, so that sweeping more often changes no later seed.
        let entropy = Seed(std::array::from_fn(|_| self.entropy.index(256) as u8));
        for _ in 0..2 {
            match self.attempt(Some(caller), Some(&action), entropy) {
                Answer::Accepted(reply) | Answer::Refused { reply, .. } => {
                    return serde_json::from_str(&reply).unwrap();
                }
                Answer::Settled => {}
            }
        }
        panic!("settling twice did not clear the way for {body}");
    }

    pub fn sweep(&mut self) {
        self.attempt::<AllGames>(None, None, Seed([0; 32]));
    }

    /// Stores nothing.
    pub fn decide<G: Served>(
        &self,
        caller: Option<PlayerId>,
        command: Option<&dyn Command<G>>,
        entropy: Seed,
    ) -> (Answer, Option<Commit>) {
        let (snapshot, content) = (G::snapshot(self), G::content(self.catalog, &self.dictionary));
        let decided =
            decide::<G>(&snapshot, content, Context { now: self.now, caller, entropy }, command, RULES_HASH);
        (decided.answer, decided.changes.as_ref().map(Commit::of))
    }

    fn attempt<G: Served>(
        &mut self,
        caller: Option<PlayerId>,
        command: Option<&dyn Command<G>>,
        entropy: Seed,
    ) -> Answer {
        // What the load leaves out.
        self.stored.challenges.retain(|challenge| challenge.expires_at > self.now);
        self.stored.room.take_if(|room| room.host().is_none());
        let (answer, commit) = self.decide(caller, command, entropy);
        if let Some(commit) = commit {
            self.store(commit);
        }
        answer
    }

    fn store(&mut self, commit: Commit) {
        self.stored.players.iter_mut().for_each(|player| commit.apply_to_player(player, self.now));
        commit.apply_to_challenges(&mut self.stored.challenges);
        for write in commit.matches() {
            let document = write["document"].as_str().unwrap();
            match write["kind"].as_str().unwrap() {
                word::stored::ROOM_KIND => self.stored.room = Some(Document::open(document).unwrap().state),
                word::stored::GAME_KIND => {}
                _ => self.stored.fight = Some(Document::open(document).unwrap().state),
            }
        }
        self.commits.push(commit);
    }
}
