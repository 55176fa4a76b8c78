//! The lists that the tools need: every action, every refusal, and every kind of match.

use madang_core::{
    action::{Action, Actions, Visitor},
    bad_request::BadRequestDetails,
    denial::DenialCode,
    document::Document,
    format::{FormatError, Match},
    refusal::Failure,
    replay::{self, Recording, Replay},
};
use madang_mud::{
    Mud,
    actions::consume_stamina::StaminaReply,
    catalog::Catalog,
    fight::{Fight, FightKind},
    replay::FightReplayer,
};
use madang_word::{
    WordChain,
    actions::{submit_word::WordFailure, word_room::RoomFailure},
    dictionary::Dictionary,
    replay::GameReplayer,
    room::Room,
    stored::{GAME_KIND, ROOM_KIND},
};
use schemars::JsonSchema;
use strum::VariantNames;

use crate::{
    RULES_HASH,
    all_games::UNCHANGED_CODE,
    social::SocialCommand,
    sync::{Sync, Unchanged},
};

/// Something to do with each action type in turn, whatever its game.
pub trait AnyVisitor {
    fn visit<A: Action>(&mut self);
}

pub fn visit_all(visitor: &mut impl AnyVisitor) {
    struct InOneGame<'a, V>(&'a mut V);
    impl<G: Actions, V: AnyVisitor> Visitor<G> for InOneGame<'_, V> {
        fn visit<A: Action<Game = G>>(&mut self) {
            self.0.visit::<A>();
        }
    }
    Mud::visit_all(&mut InOneGame(visitor));
    WordChain::visit_all(&mut InOneGame(visitor));
    visitor.visit::<Sync>();
    visitor.visit::<SocialCommand>();
}

/// Two games may use one code. It is listed once.
pub fn refusal_codes() -> Vec<&'static str> {
    let mut codes = Vec::new();
    let lists = [
        madang_mud::refusal::Refusal::VARIANTS,
        madang_word::refusal::Refusal::VARIANTS,
        DenialCode::VARIANTS,
        &[UNCHANGED_CODE],
    ];
    for code in lists.concat() {
        if !codes.contains(&code) {
            codes.push(code);
        }
    }
    codes
}

// Only for the OpenAPI document, in which all failures have one schema.
/// Every reply with `success: false`.
#[derive(JsonSchema)]
#[schemars(rename = "Failure")]
pub struct AnyFailure {
    #[serde(flatten)]
    pub common: Failure,
    #[serde(flatten)]
    pub bad_request: Option<BadRequestDetails>,
    #[serde(flatten)]
    pub stamina: Option<StaminaReply>,
    #[serde(flatten)]
    pub word: Option<WordFailure>,
    #[serde(flatten)]
    pub room: Option<RoomFailure>,
    #[serde(flatten)]
    pub sync: Option<Unchanged>,
}

/// What matches are played again on.
#[derive(Clone, Copy)]
pub struct ReplayContent<'a> {
    pub catalog: &'a Catalog,
    pub dictionary: &'a Dictionary<'a>,
    /// Those of earlier releases, each with the hash that it had there.
    pub earlier_dictionaries: &'a [Dictionary<'a>],
}

pub type ReplayFn = fn(&Recording<'_>, ReplayContent<'_>) -> Replay;

/// A value of `madang.match.kind`.
#[derive(Debug, Clone, Copy)]
pub struct MatchKind {
    pub name: &'static str,
    /// The one that this release writes.
    pub format: u32,
    /// Opens a stored document as a Worker would.
    pub check: fn(&str) -> Result<(), FormatError>,
    /// `None` for a kind that has no steps of its own.
    pub replay: Option<ReplayFn>,
}

impl MatchKind {
    fn of<M: Match>(name: &'static str, replay: Option<ReplayFn>) -> Self {
        Self { name, format: M::FORMAT, check: |stored| Document::<M>::open(stored).map(drop), replay }
    }

    pub fn all() -> Vec<Self> {
        let fights = FightKind::VARIANTS.iter().map(|name| Self::of::<Fight>(name, Some(replay_fight)));
        fights
            .chain([Self::of::<Room>(ROOM_KIND, None), Self::of::<Room>(GAME_KIND, Some(replay_word_game))])
            .collect()
    }

    /// `None` for a kind that a later release added.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|kind| kind.name == name)
    }
}

fn replay_fight(recording: &Recording<'_>, content: ReplayContent<'_>) -> Replay {
    replay::replay(recording, FightReplayer::new(content.catalog), RULES_HASH)
}

fn replay_word_game(recording: &Recording<'_>, content: ReplayContent<'_>) -> Replay {
    replay::replay(recording, GameReplayer::new(content.dictionary, content.earlier_dictionaries), RULES_HASH)
}
