//! Finding a player, and showing what they hold.

use std::fmt;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::{
    listing::{section, utc},
    sanction,
};
use crate::{database::Database, terminal::plain};

const RECENT: u32 = 10;

#[derive(clap::Args)]
pub struct Who {
    /// A user id, a character's name, an e-mail address, or the nickname of someone without a character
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
        // An id outranks a name, since an adopted character may be named anything. A name outranks a nickname.
        let mut found: Vec<Player> = database.rows(
            r#"select p.id, coalesce(p."character"->>'name', p.nickname) as name, u.email
               from public.profiles p left join auth.users u on u.id = p.id, lower(normalize(:'who')) who
               where btrim(who) in (p.id::text, lower(u.email)) or who = lower(normalize(coalesce(p."character"->>'name', p.nickname)))
               order by p.id::text = btrim(who) desc, p."character"->>'name' is null fetch first row with ties"#,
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
    let id = [("id", &*player.id)];
    section::<2>(database, &player.to_string(), &profile, &id)?;
    if crate::audit::has_log(database)? {
        sanction::list(database, Some(player))?;
    }

    let items = "select array[item_id, sum(quantity)::text, coalesce(string_agg(equipped_slot, ', '), '')]
                 from public.inventory where user_id = :'id' group by item_id order by item_id";
    section::<3>(database, "Items", items, &id)?;

    // Seats hold only the latest match, but every document names its players.
    let matches = format!(
        "select array[id::text, kind, coalesce('ended ' || {}, 'running')] from madang.match
         where strpos(document::text, :'id') > 0 and (kind <> 'room' or ended_at is null)
         order by ended_at desc limit {RECENT}",
        utc("ended_at")
    );
    section::<3>(database, "Matches", &matches, &id)?;
    ledger(database, player, RECENT)
}

pub fn ledger(database: &Database, player: &Player, limit: u32) -> Result<()> {
    let entries = format!(
        "select array[{}, coalesce(item_id, 'gold'), case when change > 0 then '+' else '' end || change,
                      '= ' || sum(change) over (partition by item_id order by id), reason]
         from madang.ledger where player_id = :'id' order by id desc limit {limit}",
        utc("created_at")
    );
    section::<5>(database, "Ledger", &entries, &[("id", &player.id)])
}
