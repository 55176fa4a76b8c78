//! The smallest game that uses all of the interface: take stones from a pile until none is left, within a minute.
//!
//! It imports only what `madang-core` has. A real game that starts from it takes those imports from `madang_core`, and
//! empties `UPGRADES`, which is here to show what later releases do.

use madang_rules::{
    action::{Action, Actions, Visitor},
    bounded::BoundedInt,
    changes::{Cause, Changes, MatchWrite, NewStep, Seats, record},
    context::Context,
    dice::Dice,
    event::{Event, Stream},
    format::{Match, Upgrade},
    game::Game,
    id::{MatchId, PlayerId},
    journal::{Journal, Nothing, Step},
    load::{Loaded, MatchRow, StoredMatch, open_match, read_rows},
    refusal::{self, ensure},
    replay::{Announced, Replayer, decide_again},
    time::{MINUTE_MS, Millis},
    tracked::{Changed, Tracked},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many stones one move may take. It was 3 before format 3.
pub const LIMIT: i64 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pile {
    pub id: MatchId,
    pub left: i64,
    /// A running match keeps the limit that it began with.
    pub limit: i64,
    /// `None` once it is over.
    pub deadline: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    limit: i64,
}

impl Match for Pile {
    const UPGRADES: &'static [Upgrade] = &[
        // Format 2 renamed a field.
        Upgrade {
            state: |state| {
                let stones = state.remove("stones").ok_or("it has no stones")?;
                state.insert("left".to_owned(), stones);
                Ok(())
            },
            step: |_| Ok(()),
        },
        // Format 3 changed a rule.
        Upgrade {
            state: |state| {
                state.insert("limit".to_owned(), 3.into());
                Ok(())
            },
            step: |step| {
                if let Some(opening) = step.get_mut("opening").and_then(|opening| opening.as_object_mut()) {
                    opening.insert("limit".to_owned(), 3.into());
                }
                Ok(())
            },
        },
    ];

    type Setup = Setup;
    type Settings = Nothing;
    type Inputs = Nothing;
}

#[derive(Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    AlreadyPlaying,
    NotPlaying,
    TooMany,
}

impl refusal::Refusal for Refusal {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn message(&self) -> String {
        "지금은 할 수 없습니다".to_owned()
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PileEvent {
    PileEnded { won: bool },
}

/// The game's own key in the request to `madang_load`.
#[derive(Serialize)]
pub struct LoadPlan {
    pile: bool,
}

impl Default for LoadPlan {
    fn default() -> Self {
        Self { pile: true }
    }
}

#[derive(Clone)]
pub struct Decision<'a> {
    context: Context,
    stored: &'a Option<StoredMatch<Pile>>,
    limit: i64,
    pile: Option<Tracked<Pile>>,
    events: Vec<Event>,
}

impl Decision<'_> {
    fn end(&mut self, is_won: bool) {
        let Some(pile) = &mut self.pile else { return };
        pile.deadline = None;
        self.events.push(Event::new(Stream::Room(pile.id), &PileEvent::PileEnded { won: is_won }));
    }
}

pub struct Stones;

impl Game for Stones {
    /// The limit of a match that starts now.
    type Content<'a> = i64;
    type LoadPlan = LoadPlan;
    type Snapshot = Option<StoredMatch<Pile>>;
    type Decision<'a> = Decision<'a>;
    type Refusal = Refusal;
    type Writes = Nothing;

    fn open(answer: &str, _: &LoadPlan) -> serde_json::Result<Loaded<Self::Snapshot>> {
        #[derive(Deserialize)]
        struct Rows<'a> {
            now: Millis,
            #[serde(borrow)]
            pile: Option<MatchRow<'a>>,
        }
        let Rows { now, pile } = read_rows(answer)?;
        Ok(open_match(pile, now))
    }

    fn settle<'a>(stored: &'a Self::Snapshot, limit: Self::Content<'a>, context: Context) -> Decision<'a> {
        let pile = stored.as_ref().map(|stored| Tracked::new(stored.state.clone()));
        let is_due = pile.as_ref().and_then(|pile| pile.deadline).is_some_and(|due| due <= context.now);
        let mut decision = Decision { context, stored, limit, pile, events: Vec::new() };
        if is_due {
            decision.end(false);
        }
        decision.pile.iter_mut().for_each(Tracked::end_settling);
        decision
    }

    fn is_unchanged(before: &Decision<'_>, after: &Decision<'_>) -> bool {
        before.pile.as_deref() == after.pile.as_deref()
    }

    fn has_events(decision: &Decision<'_>) -> bool {
        !decision.events.is_empty()
    }

    fn must_be_stored(decision: &Decision<'_>) -> bool {
        decision.pile.as_ref().is_some_and(|pile| pile.changed() == Changed::ByCommand)
    }

    fn changes(decision: Decision<'_>, cause: Cause<'_>) -> Changes<Nothing> {
        let changed = decision.pile.iter().filter(|pile| pile.changed() != Changed::No);
        let matches = changed.map(|pile| write(pile, &decision, cause)).collect();
        Changes { matches, events: decision.events, writes: Nothing {} }
    }
}

fn write(pile: &Tracked<Pile>, decision: &Decision<'_>, cause: Cause<'_>) -> MatchWrite {
    let stored = decision.stored.as_ref().filter(|stored| stored.state.id == pile.id);
    let is_new = stored.is_none();
    let step = NewStep {
        match_id: pile.id,
        cause,
        is_commanded: pile.changed() == Changed::ByCommand,
        setup: is_new.then_some(Setup { limit: pile.limit }),
        content: "",
        settings: Nothing {},
        inputs: Nothing {},
    };
    let journal = stored.map_or_else(Journal::default, |stored| stored.journal.clone());
    let (document, step) = record(&**pile, journal, Some(step), decision.context);
    MatchWrite {
        id: pile.id,
        kind: "pile",
        version: stored.map(|stored| stored.version),
        due_at: pile.deadline,
        document,
        step,
        seed_hash: is_new.then(|| decision.context.entropy.hash()),
        seats: is_new.then(|| Seats { slot: "pile", players: Vec::from_iter(decision.context.caller) }),
        listing: None,
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StonesCommand {
    Start {},
    Take { count: BoundedInt<1, 9> },
}

#[derive(Serialize, JsonSchema)]
pub struct StonesReply {
    /// Its events are on `room:{id}`.
    id: MatchId,
    left: i64,
}

impl Action for StonesCommand {
    const FUNCTION: &'static str = "stones";
    const HAS_ACTIONS: bool = true;
    type Game = Stones;
    type Reply = StonesReply;

    fn is_move(&self) -> bool {
        matches!(self, Self::Take { .. })
    }

    fn decide(&self, decision: &mut Decision<'_>) -> Result<StonesReply, Refusal> {
        let running = decision.pile.as_mut().filter(|pile| pile.deadline.is_some());
        match (self, running) {
            (Self::Start {}, Some(_)) => Err(Refusal::AlreadyPlaying),
            (Self::Take { .. }, None) => Err(Refusal::NotPlaying),
            (Self::Start {}, None) => {
                let mut dice = decision.context.new_dice();
                let (id, left) = (MatchId(dice.mint()), dice.between(7, 9));
                let deadline = Some(decision.context.now + MINUTE_MS);
                decision.pile = Some(Tracked::created(Pile { id, left, limit: decision.limit, deadline }));
                Ok(StonesReply { id, left })
            }
            (Self::Take { count }, Some(pile)) => {
                // Before the check on purpose: a refusal must undo it.
                pile.left -= count.get();
                ensure(count.get() <= pile.limit && pile.left >= 0, Refusal::TooMany)?;
                let Pile { id, left, .. } = **pile;
                if left == 0 {
                    decision.end(true);
                }
                Ok(StonesReply { id, left })
            }
        }
    }
}

impl Actions for Stones {
    fn visit_all(visitor: &mut impl Visitor<Self>) {
        visitor.visit::<StonesCommand>();
    }
}

#[derive(Default)]
pub struct PileReplayer {
    limit: i64,
    stored: Option<StoredMatch<Pile>>,
}

impl Replayer for PileReplayer {
    type Match = Pile;

    fn content_hash(&self) -> &str {
        ""
    }

    fn players(first: &Step<Pile>) -> Vec<(PlayerId, String)> {
        first.caller.into_iter().map(|id| (id, String::new())).collect()
    }

    fn play(&mut self, step: &Step<Pile>, context: Context) -> Announced {
        self.limit = step.opening.as_ref().map_or(self.limit, |opening| opening.setup.limit);
        let Decision { pile, events, .. } =
            decide_again::<Stones>(&self.stored, self.limit, context, step.command.as_ref());
        self.stored = pile.map(|pile| StoredMatch::without_row(pile.into_inner()));
        Announced { events, story: Vec::new() }
    }

    fn state(&self) -> Option<&Pile> {
        self.stored.as_ref().map(|stored| &stored.state)
    }
}
