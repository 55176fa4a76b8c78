//! The switches that keep the existing client's own writes working until its hooks have moved.

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::input::State;
use crate::{
    audit,
    database::Database,
    report::{Format, print_json},
};

/// With these a player can forge no gain but 5 stamina, and programs written against the first release count on them.
pub const OPEN_BY_DEFAULT: [&str; 2] = ["broadcast", "travel"];

#[derive(clap::Args)]
pub struct Args {
    /// `list`; or `all`, a feature, or several with commas between them
    feature: String,
    state: Option<State>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, Deserialize)]
struct Feature {
    name: String,
    is_open: bool,
    hooks: String,
    allows: String,
}

pub fn open_features(database: &Database) -> Result<Vec<String>> {
    database.value("array(select name from madang.legacy_feature where is_open order by name)", &[])
}

pub fn print_open(database: &Database) -> Result<()> {
    let open = open_features(database)?;
    println!("Open legacy switches: {}", if open.is_empty() { "none".to_owned() } else { open.join(", ") });
    Ok(())
}

pub fn run(database: &Database, Args { feature, state, format }: &Args) -> Result<()> {
    match (feature.trim(), state) {
        ("list", None) => list(database, *format),
        ("", _) => bail!("Name a feature: ./x admin legacy list shows them."),
        (_, None) => bail!("Say on or off: ./x admin legacy {feature} on"),
        (features, Some(state)) => {
            let open = (*state == State::On).to_string();
            audit::statement(database, None, "select madang.set_legacy($1, $2)", &[features, &open])?;
            if format.json { list(database, *format) } else { print_open(database) }
        }
    }
}

fn list(database: &Database, format: Format) -> Result<()> {
    let features: Vec<Feature> = database.rows("select * from madang.legacy_feature order by name", &[])?;
    if format.json {
        return print_json(&json!({ "features": features }));
    }
    for Feature { name, is_open, hooks, allows } in features {
        println!(
            "{name:<12} {:<4} allows {allows}\n{:<17} hooks: {hooks}",
            if is_open { "on" } else { "off" },
            ""
        );
    }
    Ok(())
}
