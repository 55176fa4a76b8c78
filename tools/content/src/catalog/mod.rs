//! Reads a folder of catalogs, finds everything that is wrong with it, and compiles it.

mod abilities;
mod consistency;
mod reach;
mod read;
mod references;
mod screens;

use std::{fmt, path::Path};

use anyhow::{Result, bail};
use madang_rules::{
    fingerprint::fingerprint,
    mud::catalog::{Catalog, LazyTable},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use self::read::{Reader, Written};

/// A catalog file, and the member of its object that holds the entries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct File {
    pub path: &'static str,
    key: &'static str,
    /// Fields that only the client reads.
    cosmetic: &'static [&'static str],
}

const fn file(path: &'static str, key: &'static str, cosmetic: &'static [&'static str]) -> File {
    File { path, key, cosmetic }
}

pub const SKILLS: File =
    file("combat/skills.json", "combatSkills", &["nameEn", "description", "icon", "type", "target"]);
pub const SPELLS: File = file("combat/spells.json", "spells", &["nameEn", "description", "icon"]);
pub const SKIRMISH_SKILLS: File =
    file("combat/skirmish-skills.json", "skills", &["nameEn", "description", "icon"]);
pub const WEAPON_STATS: File = file("combat/weapon-stats.json", "weapons", &[]);
pub const ITEMS: File = file("items/items.json", "items", &[]);
pub const MONSTERS: File = file("monsters/monsters.json", "monsters", &[]);
pub const MAPS: File = file("world/maps.json", "maps", &[]);
pub const ATMOSPHERES: File = file("world/atmospheric-messages.json", "messages", &[]);
pub const HEALERS: File = file("world/healers.json", "healers", &[]);
pub const RELIGIONS: File = file("religions/religions.json", "religions", &[]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub file: &'static str,
    /// Empty where the whole file is at fault.
    pub id: String,
    pub field: String,
    pub problem: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        let parts = [label, self.file, &self.id, &self.field, &self.problem];
        f.write_str(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": "))
    }
}

#[derive(Debug, Default)]
pub struct Findings(pub Vec<Finding>);

impl Findings {
    fn add(&mut self, severity: Severity, file: File, id: &str, field: &str, problem: impl fmt::Display) {
        let (id, field, problem) = (id.to_owned(), field.to_owned(), problem.to_string());
        self.0.push(Finding { severity, file: file.path, id, field, problem });
    }

    fn error(&mut self, file: File, id: &str, field: &str, problem: impl fmt::Display) {
        self.add(Severity::Error, file, id, field, problem);
    }

    fn warn(&mut self, file: File, id: &str, field: &str, problem: impl fmt::Display) {
        self.add(Severity::Warning, file, id, field, problem);
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.0.iter().filter(|finding| finding.severity == Severity::Error)
    }
}

pub struct Checked {
    /// Without the entries that could not be read.
    pub catalog: Catalog,
    pub findings: Findings,
    written: Written,
}

impl Checked {
    /// What `GET /catalog` serves. It means nothing while there are errors.
    pub fn for_screens(&self) -> Result<Value> {
        screens::document(&self.catalog, &self.written)
    }

    pub fn accept(self) -> Result<Catalog> {
        let errors: Vec<String> = self.findings.errors().map(Finding::to_string).collect();
        if !errors.is_empty() {
            bail!("the catalog has errors:\n{}", errors.join("\n"));
        }
        Ok(self.catalog)
    }
}

/// A file that `dir` lacks comes from `data/`.
pub fn check(dir: Option<&Path>) -> Result<Checked> {
    let mut reader = Reader::new(dir)?;
    let mut catalog = Catalog {
        skills: table_of(reader.entries(SKILLS))?,
        spells: table_of(reader.entries(SPELLS))?,
        skirmish_skills: table_of(reader.entries(SKIRMISH_SKILLS))?,
        weapon_stats: table_of(reader.entries(WEAPON_STATS))?,
        items: table_of(reader.entries(ITEMS))?,
        monsters: table_of(reader.entries(MONSTERS))?,
        maps: table_of(reader.entries(MAPS))?,
        atmospheres: table_of(reader.entries(ATMOSPHERES))?,
        healers: table_of(reader.entries(HEALERS))?,
        religions: table_of(reader.entries(RELIGIONS))?,
        hash: "".into(),
    };
    catalog.hash = fingerprint(&tables(&catalog).map(|(_, json)| json.as_bytes())).into();

    let Reader { mut findings, written, .. } = reader;
    consistency::check(&catalog, &mut findings);
    abilities::check(&catalog, &mut findings);
    references::check(&written, &mut findings);
    // With entries missing, much would only seem out of reach.
    if findings.errors().next().is_none() {
        reach::check(&catalog, &mut findings);
    }
    findings.0.sort_by_key(|finding| (finding.severity, finding.file));
    Ok(Checked { catalog, findings, written })
}

/// The catalog that a build would use: `CATALOG_DIR` over `data/`.
pub fn load() -> Result<Catalog> {
    check(crate::catalog_dir().as_deref())?.accept()
}

/// Each of [`Catalog`]'s tables, by its field's name.
pub fn tables(catalog: &Catalog) -> [(&'static str, &str); 10] {
    [
        ("skills", catalog.skills.json()),
        ("spells", catalog.spells.json()),
        ("skirmish_skills", catalog.skirmish_skills.json()),
        ("weapon_stats", catalog.weapon_stats.json()),
        ("items", catalog.items.json()),
        ("monsters", catalog.monsters.json()),
        ("maps", catalog.maps.json()),
        ("atmospheres", catalog.atmospheres.json()),
        ("healers", catalog.healers.json()),
        ("religions", catalog.religions.json()),
    ]
}

/// Leaves out the nulls of absent fields, which a Worker would spend its first request skipping.
fn table_of<T: Serialize + DeserializeOwned>(entries: Vec<T>) -> Result<LazyTable<T>> {
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(members) => {
                members.retain(|_, member| !member.is_null());
                members.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    let mut json = serde_json::to_value(entries)?;
    strip(&mut json);
    Ok(LazyTable::parse(json.to_string())?)
}
