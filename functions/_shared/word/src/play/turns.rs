//! How a game moves on: words, timeouts, computer moves, rounds and its end.

use madang_core::{
    id::PlayerId,
    time::{Millis, SECOND_MS},
};

use super::GameContext;
use crate::{
    computer::{Situation, first_edition},
    dictionary::{Entry, Tier},
    edition::Edition,
    event::{Accepted, Demands, RoomEvent},
    game::{Due, Game, SeatStatus},
    hangul::Word,
    ranking::{EndReason, GameResult},
    score::{self, Score},
    settings::{Chain, Difficulty, DifficultyLevel, Mode},
};

const TIMEOUT_PENALTY: i64 = 2;
const TIMEOUTS_TO_LEAVE: i64 = 3;
const ROUNDS_BETWEEN_REVIEWS: i64 = 5;
/// A game's steps are pruned only after its end, so no game may go on for ever.
const MOST_TURNS: i64 = 2000;

impl GameContext<'_> {
    /// Applies the one thing that is due next, if `now` has reached it.
    pub fn settle_next(&mut self, now: Millis) -> bool {
        let (at, due) = self.game.next_due(self.settings);
        match due {
            _ if at > now => return false,
            Due::ComputerMove => self.let_computer_move(at),
            Due::Timeout => self.time_out(),
            Due::GameEnd => self.finish(EndReason::Time, at),
        }
        true
    }

    fn let_computer_move(&mut self, at: Millis) {
        let mut dice = self.game.dice.clone();
        let situation = Situation { turns_taken: self.game.mover().turns, mission: self.game.mission };
        let choice = self.game.mover().computer.and_then(|level| match self.game.terms.edition {
            Edition::First => first_edition::choose(level, &self.judge(), &mut dice),
            Edition::Mannered => level.choose(&self.judge(), situation, &mut dice),
        });
        self.game.dice = dice;
        match choice {
            Some(Entry { word, tier, .. }) => _ = self.accept(word, tier, at),
            None => self.game.computer_is_stumped = true,
        }
    }

    pub(super) fn accept(&mut self, word: Word, tier: Tier, at: Millis) -> Accepted {
        let elapsed_ms = at - self.game.turn_started_at;
        let seat = &mut self.game.seats[self.game.current];
        let is_doubled = std::mem::take(&mut seat.doubles_next_word);
        let bonus = score::mission_bonus(&word, self.game.mission) * if is_doubled { 2 } else { 1 };
        let score = Score::of(&word, tier, elapsed_ms).total(is_doubled) + bonus;
        seat.score += score;
        seat.words_count += 1;
        seat.syllables += word.length() as i64;
        seat.turns += 1;
        seat.elapsed_ms += elapsed_ms;
        seat.timeouts_in_a_row = 0;
        if seat.longest_word.as_ref().is_none_or(|longest| word.length() > longest.length()) {
            seat.longest_word = Some(word.clone());
        }
        let (player, total_score) = (seat.id, seat.score);
        let last_character = if self.settings.chain == Chain::First { word.first() } else { word.last() };
        self.game.required = Some(last_character).filter(|_| self.settings.chain != Chain::Initials);
        self.game.used.push(word.clone());
        let mission_bonus = (bonus > 0).then_some(bonus);
        if mission_bonus.is_some() {
            self.draw_mission();
        }

        // The cause is announced first, though it names the player who comes next.
        let place = self.events.len();
        let next_player = self.pass_turn(at, false);
        let accepted = Accepted {
            player,
            valid: true,
            word,
            score,
            total_score,
            next_player,
            last_character,
            mission_bonus,
        };
        self.events.insert(place, RoomEvent::WordAccepted(accepted.clone()));
        accepted
    }

    fn time_out(&mut self) {
        let Game { current, deadline, turn_started_at, .. } = *self.game;
        let seat = &mut self.game.seats[current];
        let points_lost = seat.score.min(TIMEOUT_PENALTY);
        seat.score -= points_lost;
        seat.turns += 1;
        seat.elapsed_ms += deadline - turn_started_at;
        seat.timeouts_in_a_row += 1;
        let timed_out_player = seat.id;
        if self.settings.eliminate {
            self.game.put_out(current, SeatStatus::Eliminated);
        } else if seat.computer.is_none() && seat.timeouts_in_a_row >= TIMEOUTS_TO_LEAVE {
            self.game.put_out(current, SeatStatus::Left);
        }

        let (place, eliminated) = (self.events.len(), !self.game.mover().is_active());
        let current_player = self.pass_turn(deadline, true);
        let timeout = RoomEvent::Timeout {
            timed_out_player,
            penalty: TIMEOUT_PENALTY,
            points_lost,
            current_player,
            eliminated,
        };
        self.events.insert(place, timeout);
    }

    /// Ends the open turn. Returns whose turn it now is, unless the game is over.
    pub(super) fn pass_turn(&mut self, at: Millis, after_timeout: bool) -> Option<PlayerId> {
        loop {
            self.game.seats[self.game.current].had_turn_this_round = true;
            let round_is_complete = self.close_round();
            let played_out = self.game.turn_no >= MOST_TURNS
                || (self.settings.mode == Mode::Rounds && self.game.rounds >= self.settings.rounds);
            if let Some(reason) = self.deserted().or(played_out.then_some(EndReason::Rounds)) {
                self.finish(reason, at);
                return None;
            }
            if round_is_complete {
                self.begin_round();
            }
            self.game.current = self.game.next_seat();
            if !std::mem::take(&mut self.game.seats[self.game.current].loses_next_turn) {
                break;
            }
            self.events.push(RoomEvent::TurnSkipped { player: self.game.mover().id });
        }
        // Otherwise one dead end would put everyone out in turn.
        if after_timeout && self.game.required.is_some() && !self.judge().has_playable_word() {
            self.game.required = None;
        }
        self.open_turn(at);
        Some(self.game.mover().id)
    }

    fn close_round(&mut self) -> bool {
        let complete = self.game.active().all(|seat| seat.had_turn_this_round);
        if complete {
            self.game.rounds += 1;
            self.game.seats.iter_mut().for_each(|seat| seat.had_turn_this_round = false);
        }
        complete
    }

    fn begin_round(&mut self) {
        if self.settings.dynamic_difficulty && self.game.rounds % ROUNDS_BETWEEN_REVIEWS == 0 {
            self.review_difficulty();
        }
        self.draw_initials();
    }

    pub(super) fn open_turn(&mut self, at: Millis) {
        let game = &mut *self.game;
        game.turn_no += 1;
        game.turn_started_at = at;
        game.deadline = at + game.difficulty.time_limit * SECOND_MS;
        game.computer_is_stumped = false;
        let computer = game.mover().computer.filter(|_| game.terms.edition != Edition::First);
        game.thinking_ms = computer.map(|level| level.draw_delay_ms(&mut game.dice));
        self.events.push(RoomEvent::TurnChanged {
            current_player: game.mover().id,
            demands: Demands::of(game, self.settings),
            time_limit: game.difficulty.time_limit,
            turn_no: game.turn_no,
            deadline: game.deadline,
        });
    }

    fn review_difficulty(&mut self) {
        let humans = || self.game.active().filter(|seat| seat.computer.is_none());
        let (count, score) = (humans().count() as i64, humans().map(|seat| seat.score).sum::<i64>());
        let turns: i64 = humans().map(|seat| seat.turns).sum();
        let elapsed_ms: i64 = humans().map(|seat| seat.elapsed_ms).sum();
        let time_limit = self.game.difficulty.time_limit;
        // Means are compared as sums, which needs no division.
        let difficulty = if elapsed_ms < 10 * SECOND_MS * turns && score > 50 * count {
            self.settings.hardened((time_limit - 5).max(15))
        } else if elapsed_ms > 20 * SECOND_MS * turns || score < 20 * count {
            Difficulty {
                level: DifficultyLevel::Easy,
                time_limit: (time_limit + 10).min(60),
                ..self.settings.into()
            }
        } else {
            return;
        };
        if difficulty != self.game.difficulty {
            self.game.difficulty = difficulty.clone();
            self.events.push(RoomEvent::DifficultyChanged(difficulty));
        }
    }

    pub(super) fn deserted(&self) -> Option<EndReason> {
        if self.game.active().count() <= 1 {
            Some(EndReason::LastPlayer)
        } else {
            self.game.active().all(|seat| seat.computer.is_some()).then_some(EndReason::NoHumans)
        }
    }

    pub(super) fn finish(&mut self, reason: EndReason, at: Millis) {
        let result = GameResult::of(self.game, reason, at);
        self.events.push(RoomEvent::GameEnded(result.clone()));
        self.result = Some(result);
    }
}
