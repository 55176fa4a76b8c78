//! The MUD. Every expected figure is worked out from `docs/mud-rules.md`.

mod content;
pub mod game;
mod measure;
mod row;
mod scripted_battle;

mod abilities;
mod bag;
mod battles;
mod bounds;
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
mod rounds;
mod skills;
mod spells;
mod statuses;
mod vectors;
mod whole_catalog;
mod wording;
mod world;
