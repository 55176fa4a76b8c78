//! Who asks, when, and with what luck.

use crate::{
    dice::{Seed, SeededDice},
    id::PlayerId,
    time::Millis,
};

/// The circumstances of one attempt at a request.
#[derive(Debug, Clone, Copy)]
pub struct Context {
    pub now: Millis,
    /// `None` for the sweep.
    pub caller: Option<PlayerId>,
    /// Drawn anew for every attempt.
    pub entropy: Seed,
}

impl Context {
    /// The dice of a match that starts now, or the source of a command's new ids. Take it once in a command:
    /// a second would repeat the first.
    pub fn new_dice(&self) -> SeededDice {
        SeededDice::new(self.entropy)
    }
}
