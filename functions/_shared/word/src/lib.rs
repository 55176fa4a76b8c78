//! The word chain (끝말잇기): each word starts with the last syllable of the one before.
//!
//! Imports run one way: hangul → prompt → dictionary → judge → game → room → play → view → decision → actions.

pub mod actions;
pub mod changes;
pub mod computer;
pub mod decision;
pub mod dictionary;
pub mod edition;
pub mod event;
pub mod game;
pub mod hangul;
pub mod hint;
mod interface;
pub mod item;
pub mod join_code;
pub mod judge;
pub mod leaderboard;
pub mod load;
pub mod lobby;
pub mod member;
pub mod play;
pub mod prompt;
pub mod ranking;
mod recall;
pub mod refusal;
pub mod replay;
pub mod room;
pub mod score;
pub mod settings;
pub mod stored;
pub mod view;
pub mod wording;

pub use self::interface::WordChain;
