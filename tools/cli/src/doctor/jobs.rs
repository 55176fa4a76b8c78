//! The scheduled jobs. pg_cron calls a request a success once it is queued, so arrivals are what count.

use anyhow::Result;
use serde::Deserialize;

use super::{Finding, Patient, fault, fine, warning};
use crate::{admin::maintenance, deploy::adoption};

/// Each job, and the minutes without a success that make a fault: two missed runs, or four of `sweep`.
const JOBS: [(&str, i64); 3] = [("sweep", 5), ("recover-stamina", 25), ("prune", 25)];

#[derive(Deserialize)]
struct Job {
    is_active: bool,
    /// Minutes since it last did its work.
    silent_for: Option<i64>,
    /// Minutes since the last deploy, or since ./x dev started.
    deployed_for: Option<i64>,
    error: Option<String>,
}

const JOB: &str = "
    select exists (select from cron.job where jobname = 'madang-' || $1::text and active) as is_active,
      floor(date_part('epoch', now() - case $1::text
        when 'prune' then (select max(start_time) from runs where status = 'succeeded')
        else (select arrived_at from madang.delivery where function = $1::text) end) / 60) as silent_for,
      (select floor(date_part('epoch', now() - published_at) / 60) from madang.catalog) as deployed_for,
      (select case status when 'failed' then btrim(return_message, e'\\n') end
       from runs order by runid desc limit 1) as error";
const RUNS: &str = "with runs as (
    select r.* from cron.job_run_details r join cron.job using (jobid) where jobname = 'madang-' || $1::text)";

pub fn check(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let mut findings = vault(patient)?;
    for (name, limit) in JOBS {
        for job in patient.database.rows(&format!("{RUNS} {JOB}"), &[name])? {
            findings.push(judge(patient, name, limit, &job)?);
        }
    }
    let foreign = adoption::foreign_stamina_jobs(&patient.database)?;
    findings.extend(foreign.into_iter().map(|(problem, remedy)| warning(problem, remedy)));
    let overdue: i64 = patient.database.value(
        "select count(*) from madang.match
         where due_at < (select madang.clock()) - interval '10 minutes' and not madang.is_set_aside(id, version)",
        &[],
    )?;
    // Maintenance stops the sweep, and its end puts every deadline off.
    if overdue > 0 && maintenance::current(&patient.database)?.is_none() {
        findings.push(warning(
            format!("matches over 10 minutes overdue: {overdue}"),
            "read the log of sweep; if it only falls behind, raise SUBREQUEST_BUDGET on a paid plan",
        ));
    }
    Ok(findings)
}

fn vault(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    let mut problems = Vec::new();
    let expected = [
        ("madang_functions_url", "FUNCTIONS_URL", patient.settings.functions_url()),
        ("madang_cron_secret", "CRON_SECRET", patient.settings.get("CRON_SECRET").map(str::to_owned)),
    ];
    for (name, setting, ours) in expected {
        let text = match patient.vault(name)? {
            None => format!("Vault lacks {name}"),
            Some(held) if ours.is_some_and(|ours| ours != held) => format!("Vault's {name} is not {setting}"),
            Some(_) => continue,
        };
        problems.push(fault(text, patient.redeploy()));
    }
    Ok(problems)
}

fn judge(patient: &Patient<'_>, name: &str, limit: i64, job: &Job) -> Result<Finding> {
    if !job.is_active {
        let sql = "select madang.schedule_jobs(); \
                   select cron.alter_job(jobid, active => true) from cron.job where jobname like 'madang-%';";
        return Ok(fault(format!("{name} is not scheduled"), format!("in SQL: {sql}")));
    }
    let last =
        job.silent_for.map_or("has never succeeded".to_owned(), |it| format!("last succeeded {it} min ago"));
    if job.silent_for.is_some_and(|minutes| minutes < limit) {
        return Ok(fine(format!("{name} {last}")));
    }
    if let Some(error) = &job.error {
        let remedy = format!("put that error right, or {}", patient.redeploy());
        return Ok(fault(format!("{name} {last}; its last run failed: {error}"), remedy));
    }
    if let Some(minutes) = job.deployed_for.filter(|&minutes| minutes < limit) {
        return Ok(fine(format!(
            "{name} has not run in the {minutes} min since the deploy; it is late at {limit}"
        )));
    }
    // pg_net does not record which job a response was for.
    let refusal: Option<String> = patient.database.value(
        "select coalesce(error_msg, 'HTTP ' || status_code) from net._http_response
         where status_code is distinct from 200 order by created desc limit 1",
        &[],
    )?;
    Ok(match refusal.filter(|_| name != "prune") {
        Some(refusal) => fault(
            format!("{name} {last}; pg_net's last failure: {refusal}"),
            format!("check that the database can reach the gateway, then {}", patient.redeploy()),
        ),
        None => fault(
            format!("{name} {last}"),
            "pg_cron or pg_net has stopped. Restart the database if this does not wake it,\n\
             in SQL: select madang.schedule_jobs();",
        ),
    })
}
