//! Stored matches that this release cannot open.

use std::collections::BTreeMap;

use anyhow::Result;
use madang_rules::{id::Uuid, json::to_json, registry::MatchKind};
use serde::Deserialize;

use super::{Finding, Patient, fine, listed, warning};
use crate::terminal::plain;

/// Documents in memory at once.
const PAGE: usize = 500;

#[derive(Deserialize)]
struct Stored {
    id: Uuid,
    kind: String,
    is_running: bool,
    document: String,
}

impl Stored {
    fn problem(&self) -> Option<String> {
        let error = match MatchKind::named(&self.kind) {
            Some(kind) => (kind.check)(&self.document).err()?.to_string(),
            None => "this release has no such kind".to_owned(),
        };
        let state = if self.is_running { "running" } else { "ended" };
        Some(plain(&format!("{} {} ({state}): {error}", self.kind, self.id)))
    }
}

/// Opens each match that runs, that a Worker has set aside, or that is not in today's format. The rest are
/// finished and may be millions: `./x replay --all` reads those.
pub fn check(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let formats: BTreeMap<_, _> = MatchKind::all().iter().map(|kind| (kind.name, kind.format)).collect();
    let sql = format!(
        r#"select id, kind, ended_at is null as is_running, document::text from madang.match
           where id > $1 and (ended_at is null or id in (select match_id from madang.unreadable_match)
             or starts_with(document::text, '{{"format":' || ($2::jsonb->>kind) || ',') is not true)
           order by id limit {PAGE}"#
    );
    let (mut problems, mut opened) = (Vec::new(), 0);
    let mut after = Some(Uuid::nil());
    while let Some(id) = after {
        let page: Vec<Stored> = patient.database.rows(&sql, &[&id.to_string(), &to_json(&formats)])?;
        opened += page.len();
        problems.extend(page.iter().filter_map(Stored::problem));
        after = page.last().map(|last| last.id);
    }
    Ok(vec![if problems.is_empty() {
        fine(format!("none is unreadable ({opened} opened)"))
    } else {
        warning(
            format!("matches that this release cannot read: {}\n{}", problems.len(), listed(&problems, "\n")),
            "if a later release wrote them, deploy it again. They are kept as they are, and their players can play on.\n\
             To end one that is running: ./x admin end-match ID",
        )
    }])
}
