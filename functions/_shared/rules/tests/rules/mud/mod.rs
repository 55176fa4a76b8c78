//! The MUD. Every expected figure is worked out from `docs/mud-rules.md`.

mod bout;
mod content;
pub mod game;
mod gauge;
mod row;

mod bag;
mod battles;
mod character;
mod chat;
mod duels;
mod faith;
mod formulas;
mod gear;
mod injuries;
mod passives;
mod prices;
mod properties;
mod recovery;
mod repertoire;
mod rounds;
mod skills;
mod spells;
mod statuses;
mod vectors;
mod wording;
mod world;
