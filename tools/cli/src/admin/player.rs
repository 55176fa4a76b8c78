//! Finding a player, and showing what they hold.

use std::fmt;

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::{
    database::Database,
    terminal::{plain, table},
};

const RECENT: u32 = 10;

#[derive(clap::Args)]
pub struct Who {
    /// A user id, a character's name or an e-mail address
    player: String,
}

#[derive(Deserialize)]
pub struct Player {
    pub id: String,
    name: Option<String>,
    email: Option<String>,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", plain(self.name.as_deref().unwrap_or("no character")), self.id)
    }
}

impl Who {
    pub fn find(&self, database: &Database) -> Result<Player> {
        // An id outranks a name, since an adopted character may be named anything.
        let mut found: Vec<Player> = database.rows(
            r#"select p.id, p."character"->>'name' as name, u.email
               from public.profiles p left join auth.users u on u.id = p.id, lower(normalize(:'who')) who
               where btrim(who) in (p.id::text, lower(u.email)) or who = lower(normalize(p."character"->>'name'))
               order by p.id::text = btrim(who) desc fetch first row with ties"#,
            &[("who", &self.player)],
        )?;
        match found.len() {
            0 => bail!("No player has the id, name or e-mail address {:?}.", self.player),
            1 => Ok(found.remove(0)),
            count => {
                let each =
                    found.iter().map(|it| format!("\n  {it} {}", plain(it.email.as_deref().unwrap_or(""))));
                bail!("{count} players are called that. Give an id:{}", each.collect::<String>())
            }
        }
    }
}

/// Prints a statement whose rows are each one array of `N` texts.
fn section<const N: usize>(database: &Database, player: &Player, title: &str, sql: &str) -> Result<()>
where
    [String; N]: for<'de> Deserialize<'de>,
{
    let rows: Vec<[String; N]> = database
        .value(&format!("select json_agg(cells) from ({sql}) found (cells)"), &[("id", &player.id)])
        .map(Option::unwrap_or_default)?;
    println!("{title}{}", if rows.is_empty() { ": none" } else { "" });
    table(rows)
}

/// SQL for a time as it is shown.
fn utc(column: &str) -> String {
    format!("to_char({column} at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS UTC')")
}

pub fn show(database: &Database, player: &Player) -> Result<()> {
    let profile = format!(
        "select array[label, coalesce(value, '-')]
         from public.profiles p left join auth.users u on u.id = p.id, lateral (values
           ('e-mail', u.email::text), ('level', level::text), ('experience', experience::text), ('gold', gold::text),
           ('stamina', format('%s of %s at %s', stamina, max_stamina, {})), ('map', current_map_id),
           ('karma', karma::text), ('religion', religion->>'id')) facts (label, value)
         where p.id = :'id'",
        utc("stamina_updated_at")
    );
    section::<2>(database, player, &player.to_string(), &profile)?;

    let items = "select array[item_id, sum(quantity)::text, coalesce(string_agg(equipped_slot, ', '), '')]
                 from public.inventory where user_id = :'id' group by item_id order by item_id";
    section::<3>(database, player, "Items", items)?;

    // Seats hold only the latest match, but every document names its players.
    let matches = format!(
        "select array[id::text, kind, coalesce('ended ' || {}, 'running')] from madang.match
         where strpos(document::text, :'id') > 0 and (kind <> 'room' or ended_at is null)
         order by ended_at desc limit {RECENT}",
        utc("ended_at")
    );
    section::<3>(database, player, "Matches", &matches)?;
    ledger(database, player, RECENT)
}

pub fn ledger(database: &Database, player: &Player, limit: u32) -> Result<()> {
    let entries = format!(
        "select array[{}, coalesce(item_id, 'gold'), case when change > 0 then '+' else '' end || change,
                      '= ' || sum(change) over (partition by item_id order by id), reason]
         from madang.ledger where player_id = :'id' order by id desc limit {limit}",
        utc("created_at")
    );
    section::<5>(database, player, "Ledger", &entries)
}
