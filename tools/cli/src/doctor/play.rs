//! `./x doctor --play`: two throwaway players go through every game as a client would.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::{Finding, Patient, fault, fine};
use crate::{
    admin::maintenance,
    audit,
    http::{self, Method, TIMEOUT},
    realtime::Channel,
    throwaway::Throwaway,
};

/// The first word of a game may be any. There are several, in case the operator has removed one.
const OPENING_WORDS: [&str; 4] = ["사과", "학교", "나무", "바다"];
const MOST_ATTACKS: usize = 25;

/// The monsters that a new character can reach in one move, the weakest first.
const EASY_MONSTERS: &str = "
    select monster->>'id' as id, m.id as map_id
    from madang.catalog, jsonb_array_elements(content->'monsters') monster, public.maps m, public.maps start
    where start.id = 'starting_village' and m.id = monster->>'mapId' and m.min_level <= 1
      and m.id = any (start.connected_maps || start.id)
    order by (monster#>>'{stats,attack}')::numeric, (monster#>>'{stats,hp}')::numeric, 1";

#[derive(serde::Deserialize)]
struct Monster {
    id: String,
    map_id: String,
}

struct Player<'a> {
    id: &'a str,
    token: String,
}

struct Visit<'a> {
    patient: &'a Patient<'a>,
    functions_url: String,
    /// Of the requests of the stage in hand.
    times: RefCell<Vec<Duration>>,
    findings: RefCell<Vec<Finding>>,
}

pub fn check(patient: &Patient<'_>) -> Result<Vec<Finding>> {
    if maintenance::current(&patient.database)?.is_some() {
        let reopen = patient.target.command("admin maintenance off");
        return Ok(vec![fault(
            "not played: maintenance refuses every player",
            format!("{reopen}, and check again"),
        )]);
    }
    let visit = Visit {
        patient,
        functions_url: patient.functions_url()?,
        times: RefCell::default(),
        findings: RefCell::default(),
    };
    audit::change(&patient.database, None, || Ok(Some(())))?;
    let mut users = Vec::new();
    let played = (0..2)
        .try_for_each(|_| Throwaway::create(patient.settings).map(|user| users.push(user)))
        .and_then(|()| visit.play(&users));

    let mut findings = visit.findings.take();
    if let Err(error) = played {
        findings.push(fault(format!("{error:#}"), "mend the faults above, or read that function's log"));
    }
    let left: Vec<_> = users.iter().filter_map(|user| Some((user, user.remove().err()?))).collect();
    if left.is_empty() && !users.is_empty() {
        findings.push(fine("the players are removed"));
    }
    for (user, error) in left {
        findings.push(fault(
            format!("{error:#}"),
            patient.target.command(&format!("admin erase {} --yes", user.id)),
        ));
    }
    Ok(findings)
}

impl Visit<'_> {
    fn play(&self, users: &[Throwaway<'_>]) -> Result<()> {
        let players =
            self.stage("sign-up", || users.iter().map(|user| self.enter(user)).collect::<Result<Vec<_>>>())?;
        let [first, second] = &players[..] else { bail!("two players are needed") };
        let settings = self.patient.settings;
        let key = settings.require("SUPABASE_PUBLISHABLE_KEY")?;
        let mut channel = Channel::join(settings, key, &format!("player:{}", second.id), Some(&second.token))
            .context("joining a player's private topic")?;

        self.stage("word chain", || self.word_chain(first, second))?;
        let monster_id = self.stage("travel", || self.find_monster(&players))?;
        self.stage("battle", || self.battle(first, &monster_id))?;
        self.stage("skirmish", || self.skirmish(second, &monster_id))?;

        let challenged_at = Instant::now();
        self.stage("challenge", || {
            self.act(first, "duel", json!({ "action": "request", "targetId": second.id }))
        })?;
        ensure!(channel.hears("duel_request", TIMEOUT)?, "Realtime did not deliver a private event");
        let heard = format!(
            "private event: heard {} ms after its request was sent",
            challenged_at.elapsed().as_millis()
        );
        self.findings.borrow_mut().push(fine(heard));
        self.stage("duel", || self.duel(first, second))
    }

    fn stage<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let value = work().context(name.to_owned())?;
        let mut times = self.times.take();
        times.sort();
        let ms = |time: Option<&Duration>| time.map_or(0, Duration::as_millis);
        let (median, slowest) = (ms(times.get(times.len() / 2)), ms(times.last()));
        let text = format!("{name}: requests: {}, median {median} ms, slowest {slowest} ms", times.len());
        self.findings.borrow_mut().push(fine(text));
        Ok(value)
    }

    /// The game's answer, whether it is yes or no.
    fn ask(&self, player: &Player<'_>, function: &str, body: &Value) -> Result<Value> {
        let authorization = [("authorization", format!("Bearer {}", player.token))];
        let sent_at = Instant::now();
        let (status, reply) = http::send(
            Method::POST,
            &format!("{}/{function}", self.functions_url),
            &authorization,
            Some(body),
        )?;
        self.times.borrow_mut().push(sent_at.elapsed());
        ensure!(
            status != 401,
            "{function} refuses the project's own token, as it does every player's. Check SUPABASE_JWT_SECRET, and deploy"
        );
        ensure!(status == 200, "{function} answers {status} {}", reply["code"]);
        Ok(reply)
    }

    fn act(&self, player: &Player<'_>, function: &str, body: Value) -> Result<Value> {
        let reply = self.ask(player, function, &body)?;
        ensure!(reply["success"] == true, "{function} refuses with {}: {}", reply["code"], reply["message"]);
        Ok(reply)
    }

    fn enter<'a>(&self, user: &'a Throwaway<'_>) -> Result<Player<'a>> {
        let player = Player { id: &user.id, token: user.sign_in()? };
        let stats = json!({ "str": 17, "dex": 10, "con": 11, "int": 15, "wis": 10, "cha": 12, "lck": 10, "ambushChance": 0, "ambushDamage": 0 });
        // From the end, since an id may begin with the time.
        let name = format!("점검{}", user.id.chars().rev().take(8).collect::<String>());
        let character = json!({ "name": name, "gender": "male", "race": "human", "bodyType": 0, "preset": "warrior", "stats": stats });
        self.act(&player, "character", json!({ "action": "create", "character": character }))?;
        Ok(player)
    }

    /// In a private room, and with one word, so that nobody sees it and nobody is ranked.
    fn word_chain(&self, host: &Player<'_>, guest: &Player<'_>) -> Result<()> {
        let room =
            self.act(host, "word-room", json!({ "action": "create", "private": true }))?["room"].take();
        let room_id = &room["id"];
        self.act(guest, "word-room", json!({ "action": "join-by-code", "code": room["join_code"] }))?;
        self.act(guest, "word-room", json!({ "action": "ready", "room_id": room_id, "ready": true }))?;
        let started = self.act(host, "word-room", json!({ "action": "start", "room_id": room_id }))?;
        let mover = if started["room"]["current_player"] == host.id { host } else { guest };
        for word in OPENING_WORDS {
            if self.ask(mover, "submit-word", &json!({ "room_id": room_id, "word": word }))?["success"]
                == true
            {
                let leave =
                    |player| self.act(player, "word-room", json!({ "action": "leave", "room_id": room_id }));
                return leave(guest).and(leave(host)).map(drop);
            }
        }
        bail!("submit-word accepts none of {}", OPENING_WORDS.join(", "))
    }

    fn find_monster(&self, players: &[Player<'_>]) -> Result<String> {
        let monsters: Vec<Monster> = self.patient.database.rows(EASY_MONSTERS, &[])?;
        let map_id = &monsters.first().context("the catalog has no monster beside the first map")?.map_id;
        let mut about = Value::Null;
        for player in players {
            if map_id != "starting_village" {
                self.act(player, "travel", json!({ "mapId": map_id }))?;
            }
            about = self.act(player, "sync", json!({}))?["world"]["monsters"].take();
        }
        let is_about = |id: &String| about.as_array().is_some_and(|all| all.iter().any(|it| it == id));
        monsters
            .into_iter()
            .map(|monster| monster.id)
            .find(is_about)
            .context("no monster is about at this hour")
    }

    fn battle(&self, player: &Player<'_>, monster_id: &str) -> Result<()> {
        self.act(player, "battle", json!({ "action": "start", "monsterId": monster_id }))?;
        for _ in 0..MOST_ATTACKS {
            if self.act(player, "attack", json!({}))?["battle"]["result"] != "ongoing" {
                return Ok(());
            }
        }
        bail!("{monster_id} still stands after {MOST_ATTACKS} attacks")
    }

    fn skirmish(&self, player: &Player<'_>, monster_id: &str) -> Result<()> {
        let skill_id: Value = self
            .patient
            .database
            .value("select content#>'{skirmish_skills,0,id}' from madang.catalog", &[])?;
        let started =
            self.act(player, "skirmish", json!({ "action": "start", "monsterId": monster_id, "count": 2 }))?;
        let foe = &started["skirmish"]["monsters"][0];
        let cast = self.act(
            player,
            "cast-spell",
            json!({ "skillId": skill_id, "target": { "x": foe["x"], "y": foe["y"] } }),
        )?;
        if cast["skirmish"]["result"] == "ongoing" {
            self.act(player, "skirmish", json!({ "action": "leave" }))?;
        }
        Ok(())
    }

    /// One blow each. Its end would be announced to the real players on the map.
    fn duel(&self, challenger: &Player<'_>, target: &Player<'_>) -> Result<()> {
        let mut reply = self.act(
            target,
            "duel",
            json!({ "action": "respond", "challengerId": challenger.id, "accept": true }),
        )?;
        for _ in 0..2 {
            let mover = if reply["duel"]["currentTurnId"] == target.id { target } else { challenger };
            reply = self.act(mover, "duel-action", json!({ "action": "attack", "attackType": "dagger" }))?;
        }
        Ok(())
    }
}
