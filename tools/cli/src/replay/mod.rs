//! `./x replay`.

mod story;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use madang_content::dictionary::{self, Compiled, Earlier};
use madang_rules::{
    id::Uuid,
    mud::catalog::Catalog,
    registry::{MatchKind, ReplayContent},
    replay::{Recording, Replay, ReplayError},
    word::{dictionary::Lists, stored::GAME_KIND},
};
use serde::Deserialize;

use crate::{admin::input, database::Database, settings::Target, terminal::plain};

/// Matches in memory at once.
const PAGE: usize = 500;

#[derive(clap::Args)]
pub struct Args {
    /// A battle, a duel, a skirmish or one game of a word room. ./x admin player lists a player's latest
    #[arg(required_unless_present = "all", conflicts_with = "all", value_parser = input::match_id)]
    match_id: Option<Uuid>,
    /// Check every finished match, and print only the counts and the failures
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Deserialize)]
struct Stored {
    id: Uuid,
    kind: String,
    has_ended: bool,
    seed_hash: String,
    document: String,
    steps: Vec<String>,
    marks: Vec<Mark>,
}

/// A row of `madang.match_mark`.
#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mark {
    Cancelled,
    Erased,
}

/// In one statement, so that pruning cannot come between a match and its steps.
fn load(database: &Database, condition: &str, id: Uuid) -> Result<Vec<Stored>> {
    let marks = if database.has_table("madang.match_mark")? {
        "array(select mark from madang.match_mark where match_id = m.id)"
    } else {
        "'{}'::text[]"
    };
    let sql = format!(
        "select id, kind, ended_at is not null as has_ended, coalesce(seed_hash, '') as seed_hash, document::text,
           array(select record from madang.step where match_id = m.id order by no) as steps, {marks} as marks
         from madang.match m where {condition} order by id limit {PAGE}"
    );
    database.rows(&sql, &[&id.to_string()])
}

/// This checkout's content. The dictionary takes seconds to compile, so it is empty until a word game needs it.
struct Content {
    catalog: Catalog,
    words: Compiled,
    has_words: bool,
    earlier: Vec<Compiled>,
    /// Those that no match has needed yet.
    uncompiled: Vec<Earlier>,
}

impl Content {
    fn replay(&mut self, Stored { id, kind, seed_hash, document, steps, .. }: &Stored) -> Result<Replay> {
        let replay = MatchKind::named(kind).and_then(|kind| kind.replay);
        let replay =
            replay.with_context(|| format!("This release cannot replay the {} {id}.", plain(kind)))?;
        if kind == GAME_KIND && !self.has_words {
            self.words = Compiled::read(&dictionary::dir())?;
            self.has_words = true;
        }
        for needed in self.uncompiled.extract_if(.., |it| steps.iter().any(|step| step.contains(&it.hash))) {
            self.earlier.push(needed.compile()?);
        }
        let content = ReplayContent {
            catalog: &self.catalog,
            dictionary: &self.words.dictionary()?,
            earlier_dictionaries: &self
                .earlier
                .iter()
                .map(Compiled::dictionary)
                .collect::<Result<Vec<_>>>()?,
        };
        Ok(replay(&Recording { seed_hash, document, steps }, content))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let settings = args.target.settings()?;
    let database = Database::deployed(&settings)?;
    let mut content = Content {
        catalog: settings.catalog()?,
        words: Compiled::of(&Lists::default())?,
        has_words: false,
        earlier: Vec::new(),
        uncompiled: Earlier::all(&dictionary::dir()),
    };
    match args.match_id {
        Some(id) => one(&database, &mut content, id),
        None => all(&database, &mut content),
    }
}

fn changed(replay: &Replay) -> Option<&'static str> {
    match (replay.rules_changed, replay.content_changed) {
        (true, true) => Some("the rules and the content have changed"),
        (true, false) => Some("the rules have changed"),
        (false, true) => Some("the content has changed"),
        (false, false) => None,
    }
}

fn failure(replay: &Replay) -> Option<String> {
    Some(match (replay.error.as_ref()?, changed(replay)) {
        (error @ ReplayError::Tampered(_), _) => error.to_string(),
        (error @ ReplayError::UnknownFormat(_), _) => {
            format!("{error}. Replay it with the release that wrote it")
        }
        (error, None) => format!("{error}, though the rules and the content are the same"),
        (error, Some(what)) => {
            format!(
                "{error}, and {what} since. Replay it with the commit and the catalog that were deployed then"
            )
        }
    })
}

fn one(database: &Database, content: &mut Content, id: Uuid) -> Result<()> {
    let stored = load(database, "id = $1", id)?.pop().with_context(|| {
        format!("There is no match {id}. Finished matches are pruned after madang.settings.keep_matches.")
    })?;
    ensure!(stored.kind != "room", "{id} is a word room. Give the game_id of one of its games.");
    // Its seed would tell a player every roll to come.
    ensure!(stored.has_ended, "The {} {id} is still running.", stored.kind);

    println!("{} {id}", plain(&stored.kind));
    if stored.marks.contains(&Mark::Erased) {
        println!(
            "This record was erased in part, with the account of a player whom it named, so it cannot be checked."
        );
        return Ok(());
    }
    let replay = content.replay(&stored)?;
    if let Some(seed) = replay.seed {
        println!("Seed {} matches its hash {}", seed.reveal(), stored.seed_hash);
    }
    story::print(&replay);
    if let Some(failure) = failure(&replay) {
        bail!("Failed: {failure}.");
    }
    println!("All {} steps replay as recorded.", replay.steps.len());
    if stored.marks.contains(&Mark::Cancelled) {
        println!("An operator then ended it, with no winner.");
    }
    if let Some(what) = changed(&replay) {
        println!("Since this match {what}, with no effect on it.");
    }
    Ok(())
}

fn all(database: &Database, content: &mut Content) -> Result<()> {
    let replayable = MatchKind::all().into_iter().filter(|kind| kind.replay.is_some());
    let mut kinds: BTreeMap<_, _> = replayable.map(|kind| (kind.name.to_owned(), 0)).collect();
    let names: Vec<_> = kinds.keys().map(|name| format!("'{name}'")).collect();
    let finished = format!("id > $1 and ended_at is not null and kind in ({})", names.join(", "));
    let (mut steps, mut tampered, mut diverged, mut older, mut newer) = (0, 0, 0, 0, 0);
    let mut erased = 0;
    let mut after = Some(Uuid::nil());
    while let Some(id) = after {
        let page = load(database, &finished, id)?;
        for stored in &page {
            if stored.marks.contains(&Mark::Erased) {
                erased += 1;
                continue;
            }
            let replay = content.replay(stored)?;
            *kinds.entry(stored.kind.clone()).or_default() += 1;
            steps += replay.steps.len();
            older += usize::from(changed(&replay).is_some());
            match replay.error {
                Some(ReplayError::Tampered(_)) => tampered += 1,
                Some(ReplayError::Diverged { .. }) => diverged += 1,
                Some(ReplayError::UnknownFormat(_)) => newer += 1,
                None => {}
            }
            if let Some(failure) = failure(&replay) {
                println!("{} {}: {failure}.", stored.kind, stored.id);
            }
        }
        after = page.last().map(|last| last.id);
    }
    let total: usize = kinds.values().sum();
    let each: Vec<_> = kinds.iter().map(|(kind, count)| format!("{kind}: {count}")).collect();
    println!("matches: {total} ({}), steps: {steps}", each.join(", "));
    let replayed = total - tampered - diverged - newer;
    println!(
        "replayed: {replayed}, tampered: {tampered}, diverged: {diverged}, from other rules or content: {older}"
    );
    if erased > 0 {
        println!("besides those, erased with an account and not checked: {erased}");
    }
    if newer > 0 {
        println!("in a format that this release cannot read: {newer}");
    }
    ensure!(replayed == total, "{} of {total} matches do not replay.", total - replayed);
    Ok(())
}
