//! The pure middle of every request: settle what fell due, decide the command, and say what changed.

use crate::{
    action::Command,
    changes::{Cause, Changes},
    context::Context,
    game::Game,
    refusal::{Refusal, Tally},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// The reply's JSON.
    Accepted(String),
    Refused {
        code: &'static str,
        reply: String,
        tally: Option<Tally>,
    },
    /// Only settling was done. A command is to be asked again once that is stored.
    Settled,
}

pub struct Decided<G: Game> {
    pub answer: Answer,
    /// `None` if nothing needs storing.
    pub changes: Option<Changes<G::Writes>>,
    /// Whether the command changed anything. If not, the changes are only what fell due.
    pub is_commanded: bool,
}

/// Without a command it only settles. `rules` is the fingerprint of the rules' source, for steps to record.
pub fn decide<'a, G: Game>(
    snapshot: &'a G::Snapshot,
    content: G::Content<'a>,
    context: Context,
    command: Option<&dyn Command<G>>,
    rules: &str,
) -> Decided<G> {
    let settled = G::settle(snapshot, content, context);
    let Applied { answer, decision, is_commanded } = match command {
        // A commit stores one match of each slot, so a command that might replace one waits for its end to be stored.
        Some(command) if command.is_move() || !G::has_events(&settled) => apply(command, settled),
        _ => Applied { answer: Answer::Settled, decision: settled, is_commanded: false },
    };
    if !G::has_events(&decision) && !G::must_be_stored(&decision) {
        return Decided { answer, changes: None, is_commanded };
    }

    let label = command.map_or_else(|| "sweep".to_owned(), Command::label);
    let recorded = command.map(Command::recorded);
    let mut changes = G::changes(decision, Cause { label: &label, command: recorded.as_ref(), rules });
    // Streams are locked by topic. The sort is stable, so each keeps its own order.
    changes.events.sort_by(|a, b| a.topic.cmp(&b.topic));
    Decided { answer, changes: Some(changes), is_commanded }
}

pub(crate) struct Applied<'a, G: Game> {
    answer: Answer,
    pub decision: G::Decision<'a>,
    is_commanded: bool,
}

/// Deciding on a copy is what makes every refusal free, however far it got.
pub(crate) fn apply<'a, G: Game>(command: &dyn Command<G>, settled: G::Decision<'a>) -> Applied<'a, G> {
    let mut copy = settled.clone();
    let answer = match command.decide(&mut copy) {
        Ok(reply) => Answer::Accepted(reply),
        Err(refusal) => Answer::Refused {
            code: refusal.code(),
            reply: command.explain(&refusal, &settled),
            tally: refusal.tally(),
        },
    };
    let is_commanded = matches!(answer, Answer::Accepted(_)) && !G::is_unchanged(&settled, &copy);
    Applied { answer, decision: if is_commanded { copy } else { settled }, is_commanded }
}
