//! One player in memory, whose commands go through the real rules.

use anyhow::{Context as _, Result};
use madang_rules::{
    action::Action,
    context::Context,
    dice::{Dice, Seed, SeededDice},
    game::Game,
    id::{PlayerId, Uuid},
    mud::{
        Mud,
        catalog::Catalog,
        edition::Edition,
        fight::FightKind,
        load::{Snapshot, StoredPlayer},
        player::Player,
        vocabulary::sky::WorldSettings,
    },
    request,
    time::{Iso, Millis},
};
use serde_json::{Value, json};

const PLAYER: PlayerId = PlayerId(Uuid::from_u128(1));
/// Noon on a Sunday in Korea, when no element is boosted.
const START: Millis = Millis(1_798_945_200_000);

/// What is being judged.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub catalog: &'a Catalog,
    pub edition: Edition,
}

#[derive(Clone)]
pub struct Sandbox<'a> {
    pub catalog: &'a Catalog,
    pub now: Millis,
    pub snapshot: Snapshot,
    pub entropy: SeededDice,
}

impl<'a> Sandbox<'a> {
    /// A character with these stats, rested, on a map that has a shop.
    pub fn new(Rules { catalog, edition }: Rules<'a>, level: i64, stats: Value) -> Result<Self> {
        let town = catalog.maps.all().iter().find(|map| map.is_safe_zone).context("No map is safe.")?;
        let profile = json!({
            "character": { "name": "시험", "stats": stats }, "level": level, "experience": 0, "gold": 0,
            "stamina": 100, "stamina_updated_at": Iso(START), "current_map_id": town.id, "injuries": [],
            "religion": null, "karma": 0, "whisper_charges": 0, "crystal_tier": null,
            "rest_since": Iso(START), "rest_minutes": 0, "daily_casts": {},
        });
        let player =
            json!({ "id": PLAYER, "profile": profile, "inventory": [], "proficiencies": {}, "spells": {} });
        let snapshot = Snapshot {
            players: vec![StoredPlayer::without_row(serde_json::from_str(&player.to_string())?)],
            world: WorldSettings { skirmish_rewards: true, ..WorldSettings::default() },
            edition,
            ..Snapshot::default()
        };
        Ok(Self { catalog, now: START, snapshot, entropy: SeededDice::new(Seed([0; 32])) })
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.snapshot.players[0].player
    }

    pub fn fight(&self) -> Option<&FightKind> {
        self.snapshot.fight.as_ref().map(|stored| &stored.state.kind)
    }

    /// Lets time pass, and applies what falls due.
    pub fn wait(&mut self, ms: i64) {
        self.now += ms;
        let context = self.context(Seed([0; 32]));
        self.snapshot = Mud::settle(&self.snapshot, self.catalog, context).into_snapshot();
    }

    /// Whether the game accepted it.
    pub fn send<A: Action<Game = Mud>>(&mut self, body: Value) -> bool {
        let Ok(action) = request::parse::<A>(body.to_string().as_bytes()) else { return false };
        let mut seed = Seed([0; 32]);
        seed.0[..16].copy_from_slice(self.entropy.mint().as_bytes());
        let mut decision = Mud::settle(&self.snapshot, self.catalog, self.context(seed));
        let is_accepted = action.decide(&mut decision).is_ok();
        if is_accepted {
            self.snapshot = decision.into_snapshot();
        }
        is_accepted
    }

    fn context(&self, entropy: Seed) -> Context {
        Context { now: self.now, caller: Some(PLAYER), entropy }
    }
}
