//! What a player does outside a fight.

pub mod altar;
pub mod chat;
mod chat_command;
pub mod creation;
pub mod gear;
pub mod shop;
pub mod travel;
pub mod treatment;
