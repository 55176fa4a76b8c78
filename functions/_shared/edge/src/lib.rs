//! What every function does around the rules. A function crate names its action and calls [`serve`].

mod auth;
mod commit;
mod config;
mod content;
pub mod fault;
mod hosted;
mod incoming;
mod jobs;
mod keys;
mod load;
mod pipeline;
pub mod reply;
mod serve;
mod signature;
mod store;

pub use madang_rules as rules;

pub use self::{
    content::CATALOG_DOCUMENT,
    hosted::Hosted,
    jobs::{recover_stamina, sweep},
    serve::serve,
};
