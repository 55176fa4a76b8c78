//! What the three packages say of each headword.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::read_to_string,
    path::Path,
};

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use zip::ZipArchive;

use super::mecab;
use crate::repo;

/// What mecab-ko-dic charges for a common noun that its training corpus never used.
const UNSEEN_COST: i16 = 2639;

#[derive(Default)]
pub struct Evidence {
    // From mecab-ko-dic.
    pub common_noun: bool,
    /// Its corpus of books and newspapers used the common noun.
    pub in_print: bool,
    pub person: bool,
    pub place: bool,
    /// A proper noun that is neither. Many are plain compounds, such as 고속도로.
    pub other_name: bool,
    /// An adverb, a verb's form, a root that cannot stand alone, or the like.
    pub not_a_noun: bool,

    // From open-korean-text.
    pub in_noun_list: bool,
    /// In its lists of places, and of things in the news.
    pub in_name_lists: bool,
    pub in_tweets: bool,
    pub wikipedia_title: bool,

    /// From libhangul: each way to write it with Hanja, such as `工事판`.
    pub spellings: Vec<String>,
}

pub type Sources = HashMap<String, Evidence>;

pub fn read(mecab: &Path, jar: &Path, hanja: &Path) -> Result<Sources> {
    let mut sources = Sources::new();
    read_usage(jar, &mut sources).with_context(|| format!("{} is not open-korean-text", jar.display()))?;

    for line in repo::read(hanja)?.lines() {
        if let [headword, spelling, ..] = line.split(':').collect::<Vec<_>>()[..] {
            sources.entry(headword.trim().to_owned()).or_default().spellings.push(spelling.to_owned());
        }
    }

    let system = fs::read(mecab).with_context(|| mecab.display().to_string())?;
    let tokens =
        mecab::tokens(&system).with_context(|| format!("{} is not a MeCab dictionary", mecab.display()))?;
    for token in tokens {
        let evidence = sources.entry(token.headword).or_default();
        match token.tag {
            b"NNG" => {
                evidence.common_noun = true;
                evidence.in_print |= token.cost != UNSEEN_COST;
            }
            b"NNP" if token.meaning == "인명".as_bytes() => evidence.person = true,
            b"NNP" if token.meaning == "지명".as_bytes() => evidence.place = true,
            b"NNP" => evidence.other_name = true,
            _ => evidence.not_a_noun = true,
        }
    }
    Ok(sources)
}

fn read_usage(jar: &Path, sources: &mut Sources) -> Result<()> {
    let mut jar = ZipArchive::new(File::open(jar)?)?;
    let mut note = |name: &str, mark: fn(&mut Evidence)| -> Result<()> {
        let file = jar.by_name(&format!("org/openkoreantext/processor/util/{name}"))?;
        let text =
            if name.ends_with(".gz") { read_to_string(GzDecoder::new(file)) } else { read_to_string(file) };
        for headword in text?.lines().filter_map(|line| line.split('\t').next()) {
            mark(sources.entry(headword.trim().to_owned()).or_default());
        }
        Ok(())
    };
    note("noun/nouns.txt", |it| it.in_noun_list = true)?;
    note("noun/entities.txt", |it| it.in_name_lists = true)?;
    note("noun/geolocations.txt", |it| it.in_name_lists = true)?;
    note("freq/entity-freq.txt.gz", |it| it.in_tweets = true)?;
    note("noun/wikipedia_title_nouns.txt", |it| it.wikipedia_title = true)
}
