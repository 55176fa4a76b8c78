//! A new player makes it to the ancient ruins on `data/`, knowing only the catalog and the replies.

use madang_content::catalog;
use madang_rules::{
    action::Action,
    mud::{
        actions::{
            attack::Attack, battle::BattleCommand, character::CharacterCommand, inventory::InventoryCommand,
            travel::Travel,
        },
        catalog::{Catalog, Monster, STARTING_MAP},
    },
    sync::Sync,
    time::{HOUR_MS, MINUTE_MS, SECOND_MS},
};
use serde_json::{Value, json};

use crate::support::{START, Served, Server, newcomer, player_id};

const RUINS: &str = "ancient_ruins";
const ROAD: [&str; 4] = [STARTING_MAP, "forest_entrance", "deep_forest", RUINS];
const SECONDS_A_COMMAND: i64 = 3;

struct Adventurer<'a> {
    server: Server<'a>,
    /// `player`, from the last reply.
    seen: Value,
    bought: Vec<Value>,
}

/// Of a ware or of something worn.
fn might(gear: &Value) -> i64 {
    ["attack", "defense", "str", "con"].iter().filter_map(|stat| gear["stats"][stat].as_i64()).sum()
}

impl<'a> Adventurer<'a> {
    fn new(catalog: &'a Catalog, seed: u8) -> Self {
        let mut server = Server::new(catalog, seed);
        server.stored.players.push(newcomer(player_id(1)));
        let mut adventurer = Self { server, seen: Value::Null, bought: Vec::new() };
        adventurer.send::<CharacterCommand>(json!({ "action": "create", "character": {
            "name": "돌쇠", "gender": "male", "race": "orc", "bodyType": 6, "preset": "warrior",
            "stats": { "str": 19, "dex": 10, "con": 17, "int": 10, "wis": 10, "cha": 9, "lck": 10 },
        }}));
        adventurer
    }

    fn send<A: Action<Game: Served>>(&mut self, body: Value) -> Value {
        self.server.wait(SECONDS_A_COMMAND * SECOND_MS);
        assert!(self.server.now - START < 72 * HOUR_MS, "three days were not enough: {}", self.seen);
        let mut reply = self.server.send::<A>(player_id(1), body.clone());
        assert_eq!(reply["success"], true, "{body}: {reply}");
        self.seen = reply["player"].take();
        reply
    }

    fn own(&self, figure: &str) -> i64 {
        self.seen[figure].as_i64().unwrap()
    }

    fn wait_until(&mut self, ready: fn(&Self) -> bool) {
        while !ready(self) {
            self.server.wait(10 * MINUTE_MS);
            self.send::<Sync>(json!({}));
        }
    }

    fn walk_to(&mut self, destination: &str) {
        let milestone = |map_id: &str| ROAD.iter().position(|it| *it == map_id).unwrap();
        while self.seen["currentMapId"] != destination {
            self.wait_until(|it| it.own("stamina") >= 5);
            let here = milestone(self.seen["currentMapId"].as_str().unwrap());
            let next = if milestone(destination) > here { here + 1 } else { here - 1 };
            self.send::<Travel>(json!({ "mapId": ROAD[next] }));
        }
    }

    /// Sells the loot, buys whatever beats what is worn, and rests.
    fn go_home(&mut self) {
        self.walk_to(STARTING_MAP);
        let bag = self.seen["inventory"].as_array().unwrap().clone();
        for stack in bag.iter().filter(|stack| stack["equippedSlot"].is_null()) {
            let sale = json!({ "action": "sell", "inventoryId": stack["id"], "quantity": stack["quantity"] });
            self.send::<InventoryCommand>(sale);
        }
        let stock = self.send::<InventoryCommand>(json!({ "action": "shop" }))["stock"].take();
        for ware in stock.as_array().unwrap().iter().rev() {
            // The off hand stays free, so that any weapon fits.
            let Some(slot) = ware["slot"].as_str().filter(|&slot| slot != "offHand") else { continue };
            let within = |wanted: &str, own: &str| ware[wanted].as_i64().unwrap() <= self.own(own);
            if within("price", "gold")
                && within("requiredLevel", "level")
                && might(ware) > might(&self.seen["equipment"][slot])
            {
                self.send::<InventoryCommand>(json!({ "action": "buy", "itemId": ware["itemId"] }));
                let newest = self.seen["inventory"][0]["id"].clone();
                self.send::<InventoryCommand>(
                    json!({ "action": "equip", "inventoryId": newest, "slot": slot }),
                );
                self.bought.push(newest);
            }
        }
        self.wait_until(|it| {
            it.own("currentHp") == it.own("recoverableHp") && it.own("stamina") == it.own("maxStamina")
        });
    }

    /// The strongest monster along the road that is always out and at most `reach` levels above.
    fn prey(&self, reach: i64) -> &'a Monster {
        let (catalog, level) = (self.server.catalog, self.own("level"));
        let open =
            |map_id: &str| ROAD.contains(&map_id) && catalog.map(map_id).unwrap().min_level.get() <= level;
        let about =
            catalog.monsters.all().iter().filter(|it| open(&it.map_id) && it.spawn_condition.is_none());
        about.filter(|it| it.level.get() <= level + reach).max_by_key(|it| it.level).unwrap()
    }

    /// Returns whether it was a victory.
    fn fight(&mut self, monster: &Monster) -> bool {
        self.walk_to(&monster.map_id);
        let mut reply = self.send::<BattleCommand>(json!({ "action": "start", "monsterId": monster.id }));
        while reply["battle"]["result"] == "ongoing" {
            reply = self.send::<Attack>(json!({}));
        }
        reply["battle"]["result"] == "victory"
    }
}

#[test]
fn a_new_character_reaches_level_ten_and_wins_in_the_ruins_with_bought_gear() {
    let catalog = catalog::check(None).unwrap().accept().unwrap();
    let mut hero = Adventurer::new(&catalog, 1);
    while hero.own("level") < 10 {
        if hero.own("currentHp") * 2 < hero.own("recoverableHp") || hero.own("stamina") < 25 {
            hero.go_home();
        }
        hero.fight(hero.prey(2));
    }
    hero.go_home();
    assert!(hero.fight(hero.prey(0)));
    assert_eq!(hero.seen["currentMapId"], RUINS);
    for slot in ["mainHand", "armor"] {
        assert!(hero.bought.contains(&hero.seen["equipment"][slot]["inventoryId"]), "{slot}: {}", hero.seen);
    }
    println!("The journey took {} minutes.", (hero.server.now - START) / MINUTE_MS);
}
