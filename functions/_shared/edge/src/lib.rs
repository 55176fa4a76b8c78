//! What every function does around the rules. A function crate names its action and calls [`serve`].

mod auth;
mod change;
mod config;
mod content;
pub mod fault;
mod jobs;
mod keys;
mod pipeline;
pub mod reply;
mod rooms;
mod serve;
mod signature;
mod snapshot;
mod store;

pub use madang_rules::actions;

pub use self::{
    content::CATALOG_DOCUMENT,
    jobs::{recover_stamina, sweep},
    serve::{serve, serve_with_rooms},
};
