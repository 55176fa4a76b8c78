//! Finding the player whom an operator means.

use std::fmt;

use anyhow::{Result, bail, ensure};
use madang_rules::id::Uuid;
use serde::{Deserialize, Serialize};

use crate::{database::Database, terminal::plain};

const MOST_LISTED: usize = 20;
const PLAYERS: &str = r#"select u.id, coalesce(p."character"->>'name', p.nickname) as name, u.email
    from public.profiles p join auth.users u on u.id = p.id, lower(normalize($1)) who"#;

#[derive(clap::Args)]
pub struct Who {
    /// A user id, a character's name, an e-mail address, or the nickname of someone without a character
    player: String,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub id: String,
    name: Option<String>,
    pub email: Option<String>,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", plain(self.name.as_deref().unwrap_or("no character")), self.id)
    }
}

/// SQL for what the player with this id is called.
pub fn name_of(column: &str) -> String {
    format!(
        r#"coalesce((select coalesce("character"->>'name', nickname, 'no name') from public.profiles where id = {column}), 'deleted')"#
    )
}

impl Who {
    pub fn find(&self, database: &Database) -> Result<Player> {
        let found = self.exactly(database)?;
        ensure!(!found.is_empty(), "{} ./x admin player also takes part of a name.", self.nobody());
        self.only(found, "are called that")
    }

    /// An erased player's entries stay in the ledger, under the bare id.
    pub fn ledger_id(&self, database: &Database) -> Result<String> {
        if let Ok(id) = self.player.trim().parse::<Uuid>().map(|id| id.to_string())
            && database.finds("select from madang.ledger where player_id = $1 limit 1", &[&id])?
        {
            return Ok(id);
        }
        Ok(self.find(database)?.id)
    }

    /// Part of a name will do. That is for looking only: a guess must not ban or pay anyone.
    pub fn search(&self, database: &Database) -> Result<Player> {
        let exact = self.exactly(database)?;
        if !exact.is_empty() || self.player.trim().is_empty() {
            return self.only(exact, "are called that");
        }
        let sql = format!(
            r#"{PLAYERS} where strpos(lower(normalize(p."character"->>'name')), btrim(who)) > 0
                 or strpos(lower(normalize(p.nickname)), btrim(who)) > 0 order by name, id"#
        );
        self.only(database.rows(&sql, &[&self.player])?, "have that in their names")
    }

    /// An id outranks a name, since an adopted character may be named anything. A name outranks a nickname.
    fn exactly(&self, database: &Database) -> Result<Vec<Player>> {
        let sql = format!(
            r#"{PLAYERS} where btrim(who) in (p.id::text, lower(u.email))
                 or who = lower(normalize(coalesce(p."character"->>'name', p.nickname)))
               order by p.id::text = btrim(who) desc, p."character"->>'name' is null fetch first row with ties"#
        );
        database.rows(&sql, &[&self.player])
    }

    fn nobody(&self) -> String {
        format!("No player has the id, name or e-mail address {:?}.", self.player)
    }

    fn only(&self, mut found: Vec<Player>, how: &str) -> Result<Player> {
        match found.len() {
            0 => bail!(self.nobody()),
            1 => Ok(found.remove(0)),
            count => {
                let line = |it: &Player| format!("\n  {it} {}", plain(it.email.as_deref().unwrap_or("")));
                let each: String = found.iter().take(MOST_LISTED).map(line).collect();
                let rest = if count > MOST_LISTED { "\n  …" } else { "" };
                bail!("{count} players {how}. Give an id:{each}{rest}")
            }
        }
    }
}
