//! The catalog as screens fetch it. The rules' own copy lacks the icons, descriptions and other fields of display.

use anyhow::Result;
use madang_rules::mud::{
    catalog::{Catalog, LazyTable},
    view::rules::RulesView,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    ATMOSPHERES, File, HEALERS, ITEMS, MAPS, MONSTERS, RELIGIONS, SKILLS, SKIRMISH_SKILLS, SPELLS,
    WEAPON_STATS, read::Written,
};

/// The mud crate's `CatalogView` describes the result.
pub fn document(catalog: &Catalog, written: &Written) -> Result<Value> {
    Ok(json!({
        "success": true,
        "hash": catalog.hash,
        "skills": entries(&catalog.skills, SKILLS, written)?,
        "spells": entries(&catalog.spells, SPELLS, written)?,
        "skirmishSkills": entries(&catalog.skirmish_skills, SKIRMISH_SKILLS, written)?,
        "weaponStats": entries(&catalog.weapon_stats, WEAPON_STATS, written)?,
        "items": entries(&catalog.items, ITEMS, written)?,
        "monsters": entries(&catalog.monsters, MONSTERS, written)?,
        "maps": entries(&catalog.maps, MAPS, written)?,
        "atmospheres": entries(&catalog.atmospheres, ATMOSPHERES, written)?,
        "healers": entries(&catalog.healers, HEALERS, written)?,
        "religions": entries(&catalog.religions, RELIGIONS, written)?,
        "rules": RulesView::current(),
    }))
}

/// A table without errors has the entries of its file, in the same order.
fn entries<T: Serialize + DeserializeOwned>(
    table: &LazyTable<T>,
    file: File,
    written: &Written,
) -> Result<Vec<Value>> {
    let as_written = written.get(file.path).into_iter().flatten();
    let whole = table.all().iter().zip(as_written).map(|(read, (_, as_written))| {
        let mut entry = serde_json::to_value(read)?;
        add_missing(&mut entry, as_written);
        Ok(entry)
    });
    whole.collect()
}

/// What the rules read stands. A null says no more than a missing field, so it is not added.
fn add_missing(read: &mut Value, as_written: &Value) {
    match (read, as_written) {
        (Value::Object(fields), Value::Object(written_fields)) => {
            for (name, value) in written_fields.iter().filter(|(_, value)| !value.is_null()) {
                fields
                    .entry(name)
                    .and_modify(|known| add_missing(known, value))
                    .or_insert_with(|| value.clone());
            }
        }
        (Value::Array(items), Value::Array(written_items)) => {
            items.iter_mut().zip(written_items).for_each(|(item, written)| add_missing(item, written));
        }
        _ => {}
    }
}
