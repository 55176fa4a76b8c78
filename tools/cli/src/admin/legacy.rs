//! The switches that keep the existing client's own writes working until its hooks have moved.

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::{audit, database::Database};

/// With these a player can forge no gain but 5 stamina, and programs written against the first release count on them.
pub const OPEN_BY_DEFAULT: [&str; 2] = ["broadcast", "travel"];

#[derive(clap::Args)]
pub struct Args {
    /// `list`; or `all`, a feature, or several with commas between them
    feature: String,
    state: Option<State>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum State {
    On,
    Off,
}

#[derive(Deserialize)]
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

pub fn run(database: &Database, Args { feature, state }: &Args) -> Result<()> {
    match (feature.trim(), state) {
        ("list", None) => list(database),
        ("", _) => bail!("Name a feature: ./x admin legacy list shows them."),
        (_, None) => bail!("Say on or off: ./x admin legacy {feature} on"),
        (features, Some(state)) => {
            let open = (*state == State::On).to_string();
            let values = [("features", features), ("open", &open)];
            audit::change::<bool>(
                database,
                None,
                "select true from madang.set_legacy(:'features', :'open')",
                &values,
            )?;
            print_open(database)
        }
    }
}

fn list(database: &Database) -> Result<()> {
    for Feature { name, is_open, hooks, allows } in
        database.rows("select * from madang.legacy_feature order by name", &[])?
    {
        println!(
            "{name:<12} {:<4} allows {allows}\n{:<17} hooks: {hooks}",
            if is_open { "on" } else { "off" },
            ""
        );
    }
    Ok(())
}
