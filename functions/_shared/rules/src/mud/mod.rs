//! The MUD outside a fight, and the formulas that its three kinds of fight share.

pub mod account;
pub mod chat;
mod chat_command;
pub mod creation;
pub mod damage;
pub mod faith;
pub mod gear;
pub mod hit;
pub mod injury;
pub mod inventory;
mod lenient;
pub mod player;
pub mod proficiency;
pub mod recovery;
pub mod sheet;
pub mod shop;
pub mod sky;
pub mod spoils;
pub mod stats;
pub mod travel;
pub mod view;
