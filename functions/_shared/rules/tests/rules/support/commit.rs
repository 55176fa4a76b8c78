//! A decision's changes as the JSON that `madang_commit` gets, and what the database does with it.

use madang_rules::{
    changes::Changes,
    id::PlayerId,
    json::to_value,
    mud::{
        duel::challenge::Challenge,
        player::{Player, stamina},
    },
    time::Millis,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

#[derive(Debug, Clone)]
pub struct Commit(pub Value);

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn read<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

fn overwrite(target: &mut Value, patch: &Value) {
    for (name, value) in patch.as_object().into_iter().flatten() {
        target[name] = value.clone();
    }
}

impl Commit {
    pub fn of(changes: &Changes<impl Serialize>) -> Self {
        Self(to_value(changes))
    }

    pub fn matches(&self) -> impl Iterator<Item = &Value> {
        items(&self.0["matches"])
    }

    /// The payloads of its events on the topics that start with `topic`.
    pub fn events(&self, topic: &str) -> Vec<Value> {
        let wanted =
            items(&self.0["events"]).filter(|event| event["topic"].as_str().unwrap().starts_with(topic));
        wanted.map(|event| event["payload"].clone()).collect()
    }

    pub fn write_of(&self, player: PlayerId) -> Option<&Value> {
        items(&self.0["players"]).find(|write| write["id"] == json!(player))
    }

    /// Writes only what the commit names, so a change that it leaves out is lost here too.
    pub fn apply_to_player(&self, player: &mut Player, now: Millis) {
        let Some(write) = self.write_of(player.id) else { return };
        if let Some(cost) = write["as_opponent"]["stamina_cost"].as_i64() {
            stamina::restore(player, 0, now);
            stamina::spend(player, cost).unwrap();
        }
        let mut row = json!(player);
        overwrite(&mut row["profile"], &write["profile"]);
        overwrite(&mut row["proficiencies"], &write["proficiencies"]);
        overwrite(&mut row["spells"], &write["spells"]);
        let replaced: Vec<_> =
            items(&write["stacks"]).map(|stack| &stack["id"]).chain(items(&write["emptied"])).collect();
        let kept = items(&row["inventory"]).filter(|stack| !replaced.contains(&&stack["id"]));
        row["inventory"] = kept.chain(items(&write["stacks"])).cloned().collect();

        let mut account = player.account.clone();
        if let Some(character) = write["profile"].get("character") {
            account.character = serde_json::from_str(&character.to_string()).unwrap();
        }
        *player = Player { account, ..read(&row) };
    }

    pub fn apply_to_challenges(&self, challenges: &mut Vec<Challenge>) {
        let [withdrawn, made] = ["withdrawn", "made"]
            .map(|part| items(&self.0["challenges"][part]).map(read).collect::<Vec<Challenge>>());
        challenges.retain(|old| {
            !withdrawn.contains(old) && made.iter().all(|new| new.challenger_id != old.challenger_id)
        });
        challenges.extend(made);
    }
}
