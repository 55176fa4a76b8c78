//! What the database alone can show.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Finding, Patient, fault, fine, listed, or_fine, warning};
use crate::{admin, database::Database, migrations, repo};

const RIGHTS: &str = include_str!("rights.sql");
const ALLOWED: &str = include_str!("allowed.txt");

pub fn versions(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let pending = migrations::pending(&repo::root(), &migrations::applied(&patient.database)?)?;
    Ok(vec![if pending.is_empty() {
        fine(format!(
            "up to {}",
            migrations::files(&repo::root())?.into_values().next_back().unwrap_or_default()
        ))
    } else {
        fault(format!("not applied: {}", listed(&pending, ", ")), patient.redeploy())
    }])
}

pub fn published_hash(patient: &Patient<'_>) -> Result<Option<String>> {
    patient.database.value("select content->>'hash' from madang.catalog", &[])
}

pub fn catalog(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let ours = patient.settings.catalog()?.hash;
    Ok(vec![match published_hash(patient)? {
        None => fault("none has been published", patient.redeploy()),
        Some(hash) if hash == ours => fine(hash),
        Some(hash) => warning(
            format!("{hash} is deployed, but this checkout has {ours}"),
            format!("{}, or set CATALOG_DIR to the deployed folder", patient.redeploy()),
        ),
    }])
}

/// How the API roles' rights differ from the list.
pub fn wrong_rights(database: &Database) -> Result<Vec<String>> {
    let held: BTreeSet<String> = database.value(&format!("array({RIGHTS})"), &[])?;
    let allowed: BTreeSet<_> = ALLOWED.lines().map(str::to_owned).collect();
    let too_much = held.difference(&allowed).map(|right| format!("too much: {right}"));
    Ok(too_much.chain(allowed.difference(&held).map(|right| format!("missing: {right}"))).collect())
}

pub fn grants(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let wrong = wrong_rights(&patient.database)?;
    Ok(vec![if wrong.is_empty() {
        fine(format!("the API roles have their {} rights and no others", ALLOWED.lines().count()))
    } else {
        fault(listed(&wrong, "\n"), "in SQL: select madang.restore_access();")
    }])
}

pub fn open(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    Ok(vec![match admin::maintenance::current(&patient.database)? {
        None => fine("no maintenance is on"),
        Some(on) => warning(
            format!("maintenance is on since {}", on.since),
            patient.target.command("admin maintenance off"),
        ),
    }])
}

/// Grants are only safe behind our policies and triggers.
pub fn guards(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    #[derive(serde::Deserialize)]
    struct Breach {
        text: String,
        sql: String,
    }
    let breaches: Vec<Breach> = patient.database.rows(
        r"select format('the policy %I widens %I.%I', policyname, schemaname, tablename) as text,
                 format('drop policy %I on %I.%I;', policyname, schemaname, tablename) as sql
          from pg_policies
          where permissive = 'PERMISSIVE' and roles && '{public,anon,authenticated}' and policyname not like 'madang\_%'
            and (schemaname, tablename) in (
              select schemaname, tablename from pg_policies where schemaname = 'public' and policyname like 'madang\_%')
          union all
          select format('the trigger %I on %s is off', tgname, tgrelid::regclass),
                 format('alter table %s enable trigger %I;', tgrelid::regclass, tgname)
          from pg_trigger where tgname like 'madang\_%' and tgenabled not in ('O', 'A')",
        &[],
    )?;
    let problems = breaches.into_iter().map(|Breach { text, sql }| fault(text, format!("in SQL: {sql}")));
    Ok(or_fine(problems.collect(), "no other policy opens our tables, and no trigger is off"))
}

pub fn legacy(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let open = admin::legacy::open_features(&patient.database)?;
    let forgeable: Vec<_> =
        open.iter().filter(|name| !admin::legacy::OPEN_BY_DEFAULT.contains(&name.as_str())).collect();
    Ok(vec![if forgeable.is_empty() {
        fine(if open.is_empty() {
            "every switch is closed".to_owned()
        } else {
            format!("open: only {}", open.join(" and "))
        })
    } else {
        warning(
            format!("players can forge the writes of: {}", listed(&forgeable, ", ")),
            format!(
                "once a feature's hooks have moved, run {}",
                patient.target.command("admin legacy FEATURE off")
            ),
        )
    }])
}

pub fn ledger(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let mismatches: Vec<String> = patient.database.value(
        "array(select format('%s holds %s %s, but the ledger says %s', player_id, held, coalesce(item_id, 'gold'), booked)
               from madang.ledger_mismatch order by player_id, item_id)",
        &[],
    )?;
    Ok(vec![if mismatches.is_empty() {
        fine("every balance is the sum of its entries")
    } else {
        fault(
            crate::terminal::plain(&listed(&mismatches, "; ")),
            format!(
                "a write went round the triggers; look with {}. To accept the balances,\n\
                 in SQL: insert into madang.ledger (player_id, item_id, change, reason) \
                 select player_id, item_id, held - booked, 'correction' from madang.ledger_mismatch;",
                patient.target.command("admin ledger PLAYER")
            ),
        )
    }])
}
