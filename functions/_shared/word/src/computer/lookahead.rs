//! The expert's search. It looks only down syllables that few words follow, which is where games are decided.

use crate::{dictionary::Entry, hangul::Word, judge::Judge};

/// A position with more words than this is not looked into.
const NARROW: usize = 40;
/// Replies, after the move itself.
const DEPTH: usize = 4;
/// Positions read for one move. It bounds the time of a request.
const MOST_POSITIONS: usize = 100;

/// What a move leads to for its player, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outlook {
    Wins,
    Open,
    Loses,
}

/// A move that wins by force, or else the one that leaves the fewest words and is not seen to lose.
/// Of equals it takes the first.
pub(super) fn best_move(mut moves: Vec<Entry>, judge: &Judge<'_>) -> Option<Entry> {
    moves.sort_by_cached_key(|entry| judge.estimate_followers(&entry.word));
    let mut search = Search { line: judge.used.to_vec(), positions_left: MOST_POSITIONS };
    let mut best: Option<(Outlook, Entry)> = None;
    let mut seen = Vec::new();
    for entry in moves {
        // Words that leave the same syllable are the same move.
        let next = judge.prompt.after(&entry.word);
        if seen.contains(&next) || !judge.allows_ending(&entry.word) {
            continue;
        }
        seen.push(next);
        let is_last_look = search.positions_left == 0 || judge.estimate_followers(&entry.word) > NARROW;
        let outlook = search.outlook(&entry.word, judge, DEPTH);
        if best.as_ref().is_none_or(|(so_far, _)| outlook < *so_far) {
            best = Some((outlook, entry));
        }
        if outlook == Outlook::Wins || is_last_look {
            break;
        }
    }
    best.map(|(_, entry)| entry)
}

struct Search {
    /// The game's words, and then those being tried.
    line: Vec<Word>,
    positions_left: usize,
}

impl Search {
    /// `before` is the position in which `word` is played, but for its words: those are [`Self::line`].
    fn outlook(&mut self, word: &Word, before: &Judge<'_>, depth: usize) -> Outlook {
        let is_narrow = Judge { used: &self.line, ..*before }.estimate_followers(word) <= NARROW;
        let Some(prompt) = before.prompt.after(word).filter(|_| is_narrow && self.positions_left > 0) else {
            return Outlook::Open;
        };
        self.positions_left -= 1;
        self.line.push(word.clone());
        let after = Judge { prompt, ..*before };
        let replies = self.replies(&after);
        let mut outlook = Outlook::Wins;
        for reply in &replies {
            match if depth == 0 { Outlook::Open } else { self.outlook(reply, &after, depth - 1) } {
                Outlook::Wins => {
                    outlook = Outlook::Loses;
                    break;
                }
                Outlook::Open => outlook = Outlook::Open,
                Outlook::Loses => {}
            }
        }
        self.line.pop();
        outlook
    }

    /// The most dangerous first.
    fn replies(&self, position: &Judge<'_>) -> Vec<Word> {
        let judge = Judge { used: &self.line, ..*position };
        let words = judge.candidates().into_iter().map(|entry| entry.word);
        let mut replies: Vec<_> = words.filter(|word| judge.allows_ending(word)).collect();
        replies.sort_by_cached_key(|word| judge.estimate_followers(word));
        replies
    }
}
