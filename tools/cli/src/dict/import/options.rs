//! The flags that settle what a list leaves in doubt.

use std::str::FromStr;

use super::entry;

#[derive(clap::Args)]
pub struct Options {
    /// The words' column: its number from 1, or its heading
    #[arg(long, value_name = "COLUMN")]
    pub word_column: Option<Column>,
    /// The column of parts of speech, or `none` to keep every row
    #[arg(long, value_name = "COLUMN")]
    pub pos_column: Option<Column>,
    /// The column of tiers, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub tier_column: Option<Column>,
    /// What a space in the words' column means
    #[arg(long)]
    pub spaces: Option<Spaces>,
    /// The sheet of a workbook that has several: its number from 1, or its name
    #[arg(long)]
    pub sheet: Option<String>,
}

impl Options {
    /// Those that the flags name, as labels.
    pub fn headings(&self) -> Vec<String> {
        let columns = [&self.word_column, &self.pos_column, &self.tier_column].into_iter().flatten();
        let heading = |column: &Column| {
            if let Column::Heading(text) = column { Some(entry::label(text)) } else { None }
        };
        columns.filter_map(heading).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Spaces {
    /// The parts are one word: `인공 위성` is 인공위성
    Join,
    /// Tags follow the word: `나트륨 한방` is 나트륨
    Tags,
}

#[derive(Clone)]
pub enum Column {
    /// From 1.
    Number(usize),
    Heading(String),
    None,
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(0) => Err("columns count from 1"),
            Ok(number) => Ok(Self::Number(number)),
            Err(_) if text == "none" => Ok(Self::None),
            Err(_) if entry::label(text).is_empty() => Err("give a number or a heading"),
            Err(_) => Ok(Self::Heading(text.to_owned())),
        }
    }
}
