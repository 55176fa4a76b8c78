//! The `social` function: names, and blocking and reporting other players, in whichever game they were met.

use madang_core::{
    action::Action,
    bad_request::BadRequest,
    changes::{Cause, Changes},
    context::Context,
    game::Game,
    id::{MatchId, PlayerId},
    load::{Loaded, read_rows},
    refusal::ensure,
    time::Millis,
};
use madang_mud::refusal::Refusal;
use madang_word::wording::guest_name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_NOTE_CHARS: usize = 500;
const MAX_NAMES: usize = 200;

/// Blocks, reports, and the names of players.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum SocialCommand {
    Block {
        player_id: PlayerId,
    },
    Unblock {
        player_id: PlayerId,
    },
    /// Only returns `blocked`.
    List {},
    /// The server attaches their latest lines, and the matches that both played last.
    Report {
        player_id: PlayerId,
        reason: ReportReason,
        /// Up to 500 characters, for the operator alone.
        note: Option<String>,
        /// A fight, a room or a word game that both were in, to attach in place of the last ones.
        match_id: Option<MatchId>,
    },
    /// Up to 200. Presence holds whatever its sender chose, so a list of visitors should show these.
    Names {
        player_ids: Vec<PlayerId>,
    },
    /// Names a caller who has neither a character nor a nickname, for good. Unlike a sign-up, it says why a name will not do.
    SetNickname {
        nickname: String,
    },
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReportReason {
    Chat,
    Name,
    Cheating,
    Griefing,
    Other,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SocialReply {
    /// All whom the caller has now blocked.
    pub blocked: Vec<NamedPlayer>,
    /// From `names`. Those who are unknown, banned or blocked are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<Vec<NamedPlayer>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct NamedPlayer {
    pub id: PlayerId,
    pub name: String,
}

impl Action for SocialCommand {
    const FUNCTION: &'static str = "social";
    const HAS_ACTIONS: bool = true;
    type Game = Social;
    type Reply = SocialReply;

    fn validate(&self) -> Result<(), BadRequest> {
        match self {
            Self::Report { note: Some(note), .. } if note.chars().count() > MAX_NOTE_CHARS => {
                Err(BadRequest::new("note", "expected at most 500 characters"))
            }
            Self::Names { player_ids } if player_ids.len() > MAX_NAMES => {
                Err(BadRequest::new("playerIds", "expected at most 200"))
            }
            _ => Ok(()),
        }
    }

    fn load_plan(&self) -> LoadPlan {
        let named = match self {
            Self::Block { player_id } | Self::Report { player_id, .. } => vec![*player_id],
            Self::Names { player_ids } => player_ids.clone(),
            Self::Unblock { .. } | Self::List {} | Self::SetNickname { .. } => Vec::new(),
        };
        LoadPlan { named }
    }

    fn decide(&self, decision: &mut Decision) -> Result<SocialReply, Refusal> {
        let mut players = None;
        match *self {
            Self::Block { player_id } => {
                decision.require_another(player_id)?;
                decision.set_blocked(player_id, true);
            }
            Self::Unblock { player_id } => decision.set_blocked(player_id, false),
            Self::List {} => {}
            Self::Report { player_id, reason, ref note, match_id } => {
                decision.require_another(player_id)?;
                decision.writes.report =
                    Some(ReportWrite { player: player_id, reason, note: note.clone(), match_id });
            }
            Self::Names { .. } => players = Some(decision.named(|it| !it.is_blocked && !it.is_barred)),
            // The database judges it.
            Self::SetNickname { ref nickname } => decision.writes.nickname = Some(nickname.clone()),
        }
        Ok(SocialReply { blocked: decision.named(|it| it.is_blocked), players })
    }
}

/// It has no matches and no events, but goes through the one pipeline as a game does.
pub struct Social;

#[derive(Debug, Default, Serialize)]
pub struct LoadPlan {
    #[serde(rename = "social")]
    named: Vec<PlayerId>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Snapshot {
    /// Those whom the plan named, and those whom the caller has blocked.
    pub people: Vec<Person>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Person {
    pub id: PlayerId,
    pub name: Option<String>,
    pub is_blocked: bool,
    /// Banned, or deleted by Auth.
    pub is_barred: bool,
}

#[derive(Debug, Clone)]
pub struct Decision {
    caller: Option<PlayerId>,
    people: Vec<Person>,
    writes: Writes,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Writes {
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<BlockWrite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<ReportWrite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nickname: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
struct BlockWrite {
    player: PlayerId,
    is_blocked: bool,
}

#[derive(Debug, Clone, Serialize)]
struct ReportWrite {
    player: PlayerId,
    reason: ReportReason,
    note: Option<String>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    match_id: Option<MatchId>,
}

impl Decision {
    fn require_another(&self, player: PlayerId) -> Result<(), Refusal> {
        ensure(self.caller != Some(player), Refusal::NotYourself)?;
        ensure(self.people.iter().any(|it| it.id == player), Refusal::UnknownPlayer)
    }

    fn set_blocked(&mut self, player: PlayerId, is_blocked: bool) {
        if let Some(person) = self.people.iter_mut().find(|it| it.id == player && it.is_blocked != is_blocked)
        {
            person.is_blocked = is_blocked;
            self.writes.block = Some(BlockWrite { player, is_blocked });
        }
    }

    fn named(&self, is_wanted: fn(&Person) -> bool) -> Vec<NamedPlayer> {
        let wanted = self.people.iter().filter(|person| is_wanted(person));
        wanted
            .map(|it| NamedPlayer { id: it.id, name: it.name.clone().unwrap_or_else(|| guest_name(it.id)) })
            .collect()
    }
}

impl madang_core::recall::Recall for Social {}

impl Game for Social {
    type Content<'a> = ();
    type LoadPlan = LoadPlan;
    type Snapshot = Snapshot;
    type Decision<'a> = Decision;
    type Refusal = Refusal;
    type Writes = Writes;

    fn open(answer: &str, _: &LoadPlan) -> serde_json::Result<Loaded<Snapshot>> {
        #[derive(Deserialize)]
        struct Rows {
            now: Millis,
            social: Snapshot,
        }
        let Rows { now, social } = read_rows(answer)?;
        Ok(Loaded { snapshot: social, now, unreadable: Vec::new() })
    }

    fn settle<'a>(snapshot: &'a Snapshot, (): Self::Content<'a>, context: Context) -> Self::Decision<'a> {
        Decision { caller: context.caller, people: snapshot.people.clone(), writes: Writes::default() }
    }

    fn is_unchanged(_before: &Decision, after: &Decision) -> bool {
        !Self::must_be_stored(after)
    }

    fn has_events(_: &Decision) -> bool {
        false
    }

    fn must_be_stored(decision: &Decision) -> bool {
        let Writes { block, report, nickname } = &decision.writes;
        block.is_some() || report.is_some() || nickname.is_some()
    }

    fn changes(decision: Decision, _: Cause<'_>) -> Changes<Writes> {
        Changes { matches: Vec::new(), events: Vec::new(), writes: decision.writes }
    }
}
