//! The migrations in a folder, and those that a database has had.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};

use crate::database::Database;

pub const FOLDER: &str = "supabase/migrations";

/// File names by version. `root` is the checkout or a release.
pub fn files(root: &Path) -> Result<BTreeMap<String, String>> {
    let dir = root.join(FOLDER);
    let entries = fs::read_dir(&dir).with_context(|| dir.display().to_string())?;
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let versioned = |name: String| {
        let (version, _) = name.strip_suffix(".sql")?.split_once('_')?;
        Some((version.to_owned(), name))
    };
    Ok(names.filter_map(versioned).collect())
}

/// The versions in the supabase CLI's history, the project's own included.
pub fn applied(database: &Database) -> Result<Vec<String>> {
    if !database.has_table("supabase_migrations.schema_migrations")? {
        return Ok(Vec::new());
    }
    database.value("array(select version from supabase_migrations.schema_migrations order by version)", &[])
}

pub fn pending(root: &Path, applied: &[String]) -> Result<Vec<String>> {
    Ok(files(root)?
        .into_iter()
        .filter(|(version, _)| !applied.contains(version))
        .map(|(_, file)| file)
        .collect())
}
