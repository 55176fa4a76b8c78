//! The pure middle of every request: settle what fell due, then decide the command.

mod fight;

use crate::{
    actions::{Command, Failure},
    catalog::Catalog,
    dice::{Seed, SeededDice},
    event::Outbox,
    id::PlayerId,
    mud::player::Player,
    refusal::{Refusal, ensure},
    scene::{Readings, Scene},
    time::Millis,
    word::{
        dictionary::{Dictionary, Edits, Lexicon},
        room::Session,
    },
};

/// Everything that a decision reads and cannot change.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub now: Millis,
    /// `None` for the sweep.
    pub caller: Option<PlayerId>,
    /// Fresh for every attempt. A match that starts takes it as its seed.
    pub entropy: Seed,
    pub readings: &'a Readings,
    pub catalog: &'a Catalog,
    /// Only the functions that load rooms link it.
    pub dictionary: Option<Dictionary<'a>>,
    pub edits: &'a Edits,
}

/// A decision in progress.
#[derive(Debug, Clone)]
pub struct Turn<'a> {
    pub context: Context<'a>,
    pub scene: Scene,
    pub out: Outbox,
    /// For new ids outside a match.
    pub fresh: SeededDice,
}

#[derive(Debug, Clone)]
pub enum Answer {
    /// The reply's JSON.
    Done(String),
    Refused(Box<Failure>),
    /// Store what was settled, load again and ask again.
    Again,
}

#[derive(Debug, Clone)]
pub struct Played {
    pub answer: Answer,
    /// Whether there is anything to store. If not, the same will be worked out next time.
    pub commits: bool,
    pub scene: Scene,
    pub out: Outbox,
    /// The players to write, whose versions therefore rise.
    pub touched: Vec<PlayerId>,
    /// What the command itself changed, as against settling.
    pub moved: Moved,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Moved {
    pub players: bool,
    pub fight: bool,
    pub room: bool,
}

pub fn play(loaded: &Scene, command: Option<&dyn Command>, context: Context<'_>) -> Played {
    play_with(|turn| turn.session().map_or((), |mut session| session.settle()), loaded, command, context)
}

/// For a scene that never has a room. A Worker that calls only this does not link the word chain.
pub fn play_without_rooms(loaded: &Scene, command: Option<&dyn Command>, context: Context<'_>) -> Played {
    play_with(|_| {}, loaded, command, context)
}

fn play_with(
    settle_room: fn(&mut Turn<'_>),
    loaded: &Scene,
    command: Option<&dyn Command>,
    context: Context<'_>,
) -> Played {
    let Context { now, caller, catalog, entropy, .. } = context;
    let mut settled =
        Turn { context, scene: loaded.clone(), out: Outbox::default(), fresh: SeededDice::new(entropy) };
    settled.settle_mud();
    settle_room(&mut settled);

    // Deciding on a copy is what makes every refusal free, however far it got.
    let mut decided = settled.clone();
    let verdict = command.map_or_else(|| Ok(String::new()), |command| command.decide(&mut decided));
    let mut moved = Moved::default();
    let (answer, turn) = match verdict {
        Ok(reply) => {
            moved = Moved {
                players: decided.scene.players != settled.scene.players,
                fight: decided.scene.fight != settled.scene.fight,
                room: decided.scene.room != settled.scene.room,
            };
            (Answer::Done(reply), decided)
        }
        Err(Refusal::SettleFirst) => (Answer::Again, settled),
        Err(refusal) => {
            let failure =
                command.map_or_else(|| (&refusal).into(), |command| command.explain(&refusal, &settled));
            (Answer::Refused(Box::new(failure)), settled)
        }
    };

    let Turn { mut scene, out, .. } = turn;
    let overlooked =
        scene.room.as_ref().zip(caller).is_some_and(|(room, id)| room.presence_is_stale(id, now));
    let commits = out.has_events() || moved.players || moved.fight || moved.room || overlooked;
    if let (Some(room), Some(caller), true) = (&mut scene.room, caller, commits) {
        room.mark_present(caller, now);
    }

    let changed_challenge_of = |id: PlayerId| {
        let all = scene.challenges.iter().chain(&loaded.challenges);
        all.filter(|it| it.parties().contains(&id))
            .any(|it| scene.challenges.contains(it) != loaded.challenges.contains(it))
    };
    let mut touched = Vec::new();
    for (player, stored) in scene.players.iter().zip(&loaded.players) {
        let mut by_time_alone = stored.clone();
        by_time_alone.settle(now, catalog);
        if commits && (*player != by_time_alone || changed_challenge_of(player.id)) {
            touched.push(player.id);
        }
    }
    Played { answer, commits, scene, out, touched, moved }
}

impl Played {
    /// The scene that the next request loads: a player who was not touched is not written.
    pub fn stored(&self, loaded: &Scene) -> Scene {
        let pairs = self.scene.players.iter().zip(&loaded.players);
        let players = pairs.map(|(new, old)| if self.touched.contains(&new.id) { new } else { old });
        Scene { players: players.cloned().collect(), ..self.scene.clone() }
    }
}

impl Scene {
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.id == id)
    }
}

impl<'a> Turn<'a> {
    fn settle_mud(&mut self) {
        self.settle_fight();
        for player in &mut self.scene.players {
            player.settle(self.context.now, self.context.catalog);
        }
    }

    /// A commit stores one fight and one game. A command that may begin another lets the settled one go first.
    pub fn require_stored(&self) -> Result<(), Refusal> {
        ensure(!self.out.has_events(), Refusal::SettleFirst)
    }

    pub fn caller(&self) -> Result<PlayerId, Refusal> {
        self.context.caller.ok_or(Refusal::NoProfile)
    }

    pub fn player(&self) -> Result<&Player, Refusal> {
        self.scene.player(self.caller()?).ok_or(Refusal::NoProfile)
    }

    pub fn player_mut(&mut self) -> Result<&mut Player, Refusal> {
        self.scene.player_mut(self.caller()?).ok_or(Refusal::NoProfile)
    }

    /// The caller, who must have a character, and dice for new ids.
    pub fn hero(&mut self) -> Result<(&mut Player, &mut SeededDice), Refusal> {
        let player = self.scene.player_mut(self.caller()?).ok_or(Refusal::NoProfile)?;
        ensure(player.profile.character.is_some(), Refusal::NoCharacter)?;
        Ok((player, &mut self.fresh))
    }

    /// The same, for what a fight bars.
    pub fn hero_at_peace(&mut self) -> Result<(&mut Player, &mut SeededDice), Refusal> {
        ensure(self.live_fight().is_none(), Refusal::InFight)?;
        self.hero()
    }

    pub fn lexicon(&self) -> Option<Lexicon<'a>> {
        Lexicon::open(self.context.dictionary?, self.context.edits)
    }

    pub fn session(&mut self) -> Result<Session<'_>, Refusal> {
        let lexicon = self.scene.room.as_ref().and_then(|_| self.lexicon()).ok_or(Refusal::RoomNotFound)?;
        let room = self.scene.room.as_mut().ok_or(Refusal::RoomNotFound)?;
        Ok(Session { room, lexicon, now: self.context.now, announced: &mut self.out.to_room })
    }
}
