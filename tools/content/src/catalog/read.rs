//! From a file to typed entries, reporting every field that is wrong and not just the first.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_path_to_error::{Path as FieldPath, Segment};

use super::{ATMOSPHERES, File, Findings};
use crate::text;

/// Each file's entries by id, as written: a reference to an unreadable one is not dangling.
pub type Written = BTreeMap<&'static str, Vec<(String, Value)>>;

pub struct Reader {
    dir: Option<PathBuf>,
    pub findings: Findings,
    pub written: Written,
}

impl Reader {
    pub fn new(dir: Option<&Path>) -> Result<Self> {
        if let Some(dir) = dir {
            ensure!(dir.is_dir(), "{} is not a folder", dir.display());
            let folders = ["combat", "items", "monsters", "world", "religions"];
            // Otherwise a wrong path would pass, as a copy of our own content.
            let has_catalogs = folders.iter().any(|folder| dir.join(folder).is_dir());
            ensure!(has_catalogs, "{} holds none of the folders {}", dir.display(), folders.join(", "));
        }
        Ok(Self { dir: dir.map(Path::to_owned), findings: Findings::default(), written: Written::new() })
    }

    pub fn entries<T: DeserializeOwned>(&mut self, file: File) -> Vec<T> {
        let entries = match self.raw_entries(file) {
            Ok(entries) => entries,
            Err(error) => {
                self.findings.error(file, "", "", format!("{error:#}"));
                return Vec::new();
            }
        };
        let written = self.written.entry(file.path).or_default();
        let (mut ids, mut typed) = (BTreeSet::new(), Vec::new());
        for (index, mut entry) in entries.into_iter().enumerate() {
            let id = match entry.get("id") {
                Some(Value::String(id)) if !id.is_empty() => id.clone(),
                Some(Value::Number(id)) => id.to_string(),
                _ => format!("entry {}", index + 1),
            };
            if entry.get("id").is_some_and(|id| id == "") || !ids.insert(id.clone()) {
                self.findings.error(file, &id, "id", "ids must be unique and not empty");
            }
            written.push((id.clone(), entry.clone()));
            if let Some(fields) = entry.as_object_mut() {
                fields.retain(|name, _| !file.cosmetic.contains(&name.as_str()));
            }
            if entry["nameKo"].as_str().is_some_and(|name| name.trim().is_empty()) {
                self.findings.error(file, &id, "nameKo", "is blank");
            }
            for (field, _) in entry.as_object().into_iter().flatten().filter(|(_, value)| holds_nul(value)) {
                self.findings.error(file, &id, field, "holds U+0000, which Postgres cannot store");
            }
            typed.extend(salvage(entry, &mut |field, problem| {
                // `lines` is our own wrapping, which the file's author has never seen.
                let field = field.strip_prefix("lines.").filter(|_| file == ATMOSPHERES).unwrap_or(field);
                self.findings.error(file, &id, field, problem);
            }));
        }
        typed
    }

    fn raw_entries(&self, file: File) -> Result<Vec<Value>> {
        let own = self.dir.as_ref().map(|dir| dir.join(file.path)).filter(|path| path.exists());
        let bytes = fs::read(own.unwrap_or_else(|| crate::data_dir().join(file.path)))?;
        let mut json: Value = serde_json::from_str(&text::decode(&bytes)?).context("it is not valid JSON")?;
        match json.get_mut(file.key).map(Value::take) {
            Some(Value::Object(maps)) if file == ATMOSPHERES => {
                Ok(maps.into_iter().map(|(id, lines)| json!({ "id": id, "lines": lines })).collect())
            }
            Some(Value::Array(entries)) if file != ATMOSPHERES => Ok(entries),
            _ => bail!("expected an object whose `{}` holds the entries", file.key),
        }
    }
}

fn holds_nul(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains('\0'),
        Value::Array(items) => items.iter().any(holds_nul),
        Value::Object(members) => members.values().any(holds_nul),
        _ => false,
    }
}

/// Serde stops at the first bad field. Taking that field out and trying again finds the others.
fn salvage<T: DeserializeOwned>(mut entry: Value, report: &mut dyn FnMut(&str, &str)) -> Option<T> {
    let mut taken_out = Vec::new();
    let mut gaps = Gaps::new();
    loop {
        let error = match serde_path_to_error::deserialize(&entry) {
            Ok(typed) => return Some(typed),
            Err(error) => error,
        };
        let problem = error.inner().to_string();
        let missing = problem.strip_prefix("missing field `").map(|rest| rest.trim_end_matches('`'));
        let place = name(error.path(), &gaps);
        let field = [place.as_str(), missing.unwrap_or_default()].join(".").trim_matches('.').to_owned();
        // What we took out is now missing, or leaves its parent short. That is no news.
        if !taken_out.iter().any(|earlier: &String| earlier.strip_prefix(&field).is_some_and(is_path_rest)) {
            report(&field, if missing.is_some() { "is missing" } else { &problem });
        }
        take_out(&mut entry, error.path(), &mut gaps)?;
        taken_out.extend([field, place]);
    }
}

fn is_path_rest(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['.', '['])
}

/// How many elements were taken out of each array, so that later ones are named by their place in the file.
type Gaps = BTreeMap<String, usize>;

fn name<'a>(path: impl IntoIterator<Item = &'a Segment>, gaps: &Gaps) -> String {
    path.into_iter().fold(String::new(), |name, segment| match segment {
        Segment::Seq { index } => format!("{name}[{}]", index + gaps.get(&name).unwrap_or(&0)),
        _ if name.is_empty() => segment.to_string(),
        _ => format!("{name}.{segment}"),
    })
}

fn take_out(entry: &mut Value, path: &FieldPath, gaps: &mut Gaps) -> Option<Value> {
    let segments: Vec<&Segment> = path.iter().collect();
    let (last, parents) = segments.split_last()?;
    let parent = parents.iter().try_fold(entry, |value, segment| match segment {
        Segment::Seq { index } => value.get_mut(index),
        Segment::Map { key } | Segment::Enum { variant: key } => value.get_mut(key),
        Segment::Unknown => None,
    })?;
    match (parent, last) {
        (Value::Object(fields), Segment::Map { key } | Segment::Enum { variant: key }) => fields.remove(key),
        (Value::Array(items), Segment::Seq { index }) if *index < items.len() => {
            *gaps.entry(name(parents.iter().copied(), gaps)).or_default() += 1;
            Some(items.remove(*index))
        }
        _ => None,
    }
}
