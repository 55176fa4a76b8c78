//! The words that no new name may pose with.

use anyhow::{Result, ensure};

use super::input::some_text;
use crate::{audit, database::Database, report::Format, terminal::plain};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the reserved words
    #[command(after_help = "Example: ./x admin names list")]
    List(Format),
    /// Refuse new names that hold a word, or anything that looks like it. Existing names stay
    #[command(after_help = "Example: ./x admin names reserve 촌장 --anywhere")]
    Reserve {
        #[arg(value_parser = some_text)]
        word: String,
        /// Inside a longer word too. Otherwise "gm" refuses [GM]Ana and GMAna, but not Sigma
        #[arg(long)]
        anywhere: bool,
    },
    /// Take a word off the list
    #[command(after_help = "Example: ./x admin names release 촌장")]
    Release {
        #[arg(value_parser = some_text)]
        word: String,
    },
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Reserved {
    word: String,
    is_anywhere: bool,
}

pub fn run(database: &Database, command: &Command) -> Result<()> {
    match command {
        Command::List(format) => format.report(|report| {
            let rows =
                database.rows("select * from madang.reserved_name order by is_anywhere desc, word", &[])?;
            report.list("reserved", "Reserved in names", &rows, |it: &Reserved| {
                [it.word.clone(), if it.is_anywhere { "anywhere" } else { "as a word of its own" }.to_owned()]
            })
        }),
        Command::Reserve { word, anywhere } => {
            let sql = "insert into madang.reserved_name select lower(normalize($1)), $2::boolean
                       where madang.words_in((madang.name_keys($1))[1]) <> '{}'
                       on conflict (word) do update set is_anywhere = excluded.is_anywhere returning true";
            let is_stored = audit::statement(database, None, sql, &[word, &anywhere.to_string()])?;
            ensure!(is_stored, "{} has no letters, so it would match nothing.", plain(word));
            println!("{} is reserved.", plain(word));
            Ok(())
        }
        Command::Release { word } => {
            let sql = "delete from madang.reserved_name where word = lower(normalize($1)) returning true";
            ensure!(
                audit::statement(database, None, sql, &[word])?,
                "{} is not on the list: see ./x admin names list.",
                plain(word)
            );
            println!("{} is no longer reserved.", plain(word));
            Ok(())
        }
    }
}
