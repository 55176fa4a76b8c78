//! The words that no new name may pose with.

use anyhow::{Result, ensure};

use super::{listing::section, sanction::some_text};
use crate::{audit, database::Database, terminal::plain};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the reserved words
    List,
    /// Refuse new names that hold a word, or anything that looks like it. Existing names stay
    Reserve {
        #[arg(value_parser = some_text)]
        word: String,
        /// Inside a longer word too. Otherwise "gm" refuses [GM]Ana and GMAna, but not Sigma
        #[arg(long)]
        anywhere: bool,
    },
    /// Take a word off the list
    Release {
        #[arg(value_parser = some_text)]
        word: String,
    },
}

pub fn run(database: &Database, command: &Command) -> Result<()> {
    match command {
        Command::List => {
            let sql =
                "select array[word, case when is_anywhere then 'anywhere' else 'as a word of its own' end]
                       from madang.reserved_name order by is_anywhere desc, word";
            section::<2>(database, "Reserved in names", sql, &[])
        }
        Command::Reserve { word, anywhere } => {
            let sql = "insert into madang.reserved_name select lower(normalize(:'word')), :'anywhere'
                       where madang.words_in((madang.name_keys(:'word'))[1]) <> '{}'
                       on conflict (word) do update set is_anywhere = excluded.is_anywhere returning true";
            let stored: Option<bool> =
                audit::change(database, None, sql, &[("word", word), ("anywhere", &anywhere.to_string())])?;
            ensure!(stored.is_some(), "{} has no letters, so it would match nothing.", plain(word));
            println!("{} is reserved.", plain(word));
            Ok(())
        }
        Command::Release { word } => {
            let sql =
                "delete from madang.reserved_name where word = lower(normalize(:'word')) returning true";
            let released: Option<bool> = audit::change(database, None, sql, &[("word", word)])?;
            ensure!(released.is_some(), "{} is not on the list: see ./x admin names list.", plain(word));
            println!("{} is no longer reserved.", plain(word));
            Ok(())
        }
    }
}
