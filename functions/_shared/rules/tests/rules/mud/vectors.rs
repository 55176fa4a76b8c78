//! Outputs recorded from the web client's own functions, in `rpg/` of the vectors folder.

use std::{cell::RefCell, collections::BTreeSet, fs};

use madang_rules::{
    dice::Dice,
    mud::{
        combat::{
            damage::{self, Magic, Physical},
            hit::Odds,
            spoils,
            status::{Status, Statuses},
        },
        duel::{self, Duelist},
        player::{
            burden::Burden,
            faith::{self, Faith},
            injury,
            proficiency::Rank,
            spellbook::Mastery,
            stamina,
        },
        vocabulary::{
            attack_type::AttackType,
            injury::Severity,
            sky::{Calendar, Sky},
            stats::{self, Stats},
            status::{Modifier, StatusKind},
        },
    },
    time::{Iso, Millis},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::{
    content::{CATALOG, parsed},
    game::agrees,
};
use crate::support::{Scripted, newcomer, player_id, vectors_dir};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    formula: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(rename = "in")]
    inputs: Map<String, Value>,
    out: Value,
    /// An input that nothing reads would be a kind of case that nothing tests.
    #[serde(skip)]
    read: RefCell<BTreeSet<&'static str>>,
}

impl Case {
    fn get<T: DeserializeOwned>(&self, name: &'static str) -> T {
        self.read.borrow_mut().insert(name);
        parsed(self.inputs[name].clone())
    }

    fn int(&self, name: &'static str) -> i64 {
        self.get(name)
    }

    fn dice(&self, rolls: &[&'static str]) -> Scripted {
        Scripted::new(&rolls.iter().map(|name| self.get(name)).collect::<Vec<_>>())
    }

    fn level_diff(&self) -> i64 {
        self.int("monsterLevel") - self.int("playerLevel")
    }

    fn rank(&self) -> Rank {
        Rank::of(self.int("proficiency"))
    }

    fn sky(&self) -> Sky {
        let weekday = self.get::<String>("weekday").parse().unwrap();
        Sky { period: self.get("period"), weather: self.get("weather"), weekday }
    }

    fn calendar(&self) -> Calendar {
        let mut calendar = Calendar::default();
        (calendar.day.epoch, calendar.weather.epoch) = (self.get("epochMs"), self.get("epochMs"));
        calendar
    }
}

type Formula = fn(&Case) -> Value;

const FORMULAS: [(&str, Formula); 25] = [
    ("carry_weight", |case| {
        let load = Burden::new(case.int("str"), case.int("carriedGrams"));
        let (kg, can_add) = (load.capacity_grams as f64 / 1000.0, load.can_add(case.int("addGrams")));
        json!({ "capacityKg": kg, "overweight": load.is_overweight(), "canAdd": can_add })
    }),
    ("critical", |case| {
        let chance = stats::crit_chance(case.int("lck"), case.int("secondary"), case.get("bonus"));
        json!({ "chance": chance, "multiplier": stats::crit_multiplier(case.int("lck")) })
    }),
    ("dodge_block", |case| {
        let dodge = stats::dodge_chance(case.int("dex"), case.int("gearDodge"));
        json!({ "dodge": dodge, "block": stats::block_chance(case.int("con"), case.int("gearBlock")) })
    }),
    ("drop_roll", |case| {
        let (chance, quantity) = (case.get::<f64>("chance"), [case.int("min"), case.int("max")]);
        let drop = parsed(json!({ "itemId": "any", "chance": chance, "quantity": quantity }));
        spoils::roll_drop(&drop, case.get("rarity"), &mut case.dice(&["roll", "quantityRoll"])).into()
    }),
    ("duel_damage", duel_damage),
    ("duel_flee", |case| {
        let chance = duel::flee_chance(case.int("ownDex"), case.int("otherDex"));
        json!({ "chance": chance, "fled": case.dice(&["roll"]).chance(chance) })
    }),
    ("exp_reward", |case| spoils::experience_for(case.int("exp"), case.level_diff()).into()),
    ("game_time", |case| {
        let (calendar, now) = (case.calendar(), case.get("nowMs"));
        let ((period, left), (hour, minute)) = (calendar.period(now), calendar.hour_and_minute(now));
        json!({ "period": period, "hour": hour, "minute": minute, "msToNext": left })
    }),
    ("heal_amount", |case| {
        let (religion, piety) = (case.get::<Option<String>>("religion"), case.int("piety"));
        let own = religion.map(|id| Faith { id, piety, joined_at: Iso::default() });
        let mastery = Mastery::of(case.int("experience"));
        faith::healing(case.int("maxHp"), case.get("healPercent"), mastery, own.as_ref()).into()
    }),
    ("hit_resolution", |case| {
        let odds = Odds {
            miss: case.get("miss"),
            dodge: stats::dodge_chance(case.int("defenderDex"), 0),
            block: stats::block_chance(case.int("defenderCon"), case.int("gearBlock")),
            crit: stats::crit_chance(case.int("lck"), case.int("secondary"), 0.0),
            crit_multiplier: stats::crit_multiplier(case.int("lck")),
        };
        let hit = odds.resolve(&mut case.dice(&["roll", "critRoll"]));
        json!({ "result": hit.result, "multiplier": hit.multiplier })
    }),
    ("hp_mp", |case| {
        let hp = stats::max_hp(case.int("con"), case.int("level"), case.int("gearHp"));
        json!({ "maxHp": hp, "maxMp": stats::max_mp(case.int("wis"), case.int("int"), case.int("gearMp")) })
    }),
    ("injury_cap", |case| {
        injury::recoverable_hp(case.int("maxHp"), case.get::<Vec<Severity>>("injuries")).into()
    }),
    ("injury_roll", |case| {
        let (hp, max_hp, critical) = (case.int("hp"), case.int("maxHp"), case.get("criticalHit"));
        json!(injury::roll(hp, max_hp, case.level_diff(), critical, &mut case.dice(&["roll"])))
    }),
    ("karma_change", |case| faith::karma_for_kill(case.get("alignment"), case.int("monsterLevel")).into()),
    ("level_up", |case| {
        let (level, experience) = stats::level_up(case.int("level"), case.int("experience"));
        json!({ "level": level, "experience": experience })
    }),
    ("magic_damage", |case| {
        let strike = Magic {
            base: case.int("base"),
            int: case.int("int"),
            gear_magic: case.int("gearMagic"),
            rank: case.rank(),
            element: case.get("element"),
            target_element: case.get("targetElement"),
            sky: case.sky(),
            karma: case.int("karma"),
            magic_defense: damage::monster_magic_defense(case.get("defense")),
        };
        strike.raw(&mut case.dice(&["roll"])).into()
    }),
    ("monster_damage", |case| {
        let defense = stats::defense(case.int("con"), case.int("gearDefense"));
        damage::monster_raw(case.get("attack"), defense as f64, &mut case.dice(&["roll"])).into()
    }),
    ("physical_damage", |case| {
        let strike = Physical {
            base: case.int("base"),
            stat: case.int("str"),
            gear_attack: case.int("gearAttack"),
            rank: case.rank(),
            resistance: case.get("resistance"),
            defense: case.get("defense"),
            penetration: case.get("armorPenetration"),
        };
        strike.raw(&mut case.dice(&["roll"])).into()
    }),
    ("proficiency_gain", |case| case.rank().gain(case.level_diff()).into()),
    (
        "proficiency_rank",
        |case| json!({ "rank": case.rank(), "damageBonus": case.rank().damage_bonus(), "speed": case.rank().speed() }),
    ),
    ("spell_cost", |case| {
        let mastery = Mastery::of(case.int("experience"));
        let (mp, cooldown) = (mastery.mp_cost(case.int("mpCost")), mastery.cooldown(case.int("cooldown")));
        json!({ "mpCost": mp, "cooldown": cooldown, "base": mastery.base_damage(case.int("baseDamage")) })
    }),
    ("stamina_recovery", |case| {
        stamina::stamina_at(case.int("stamina"), Millis(0), case.int("max"), case.get("elapsedMs")).0.into()
    }),
    ("status_stack", status_stack),
    ("weather", |case| {
        let (weather, left) = case.calendar().weather(case.get("nowMs"));
        json!({ "weather": weather, "msToNext": left })
    }),
    ("weekday_boost", |case| json!(Calendar::default().sky(case.get("nowMs")).element_of_the_day())),
];

fn duel_damage(case: &Case) -> Value {
    let art: AttackType = case.get("attackType");
    let mut attacker = Duelist::of(&newcomer(player_id(1)));
    let [str, dex, int, lck] = ["str", "dex", "int", "lck"].map(|name| case.int(name));
    (attacker.stats, attacker.karma) = (Stats { str, dex, int, lck, ..Stats::default() }, case.int("karma"));
    attacker.proficiencies.raise(art, case.int("proficiency"));
    let defender = Stats { con: case.int("defenderCon"), wis: case.int("defenderWis"), ..Stats::default() };
    let mut dice = case.dice(&["roll", "critRoll"]);
    let (damage, critical) = attacker.strike(art, &defender, case.sky(), &CATALOG, &mut dice);
    json!({ "damage": damage, "critical": critical })
}

fn status_stack(case: &Case) -> Value {
    let (kind, mut statuses): (StatusKind, _) = (case.get("type"), Statuses::default());
    if let Some(existing) = case.get::<Option<Value>>("existing") {
        let [value, duration, stacks] =
            ["value", "duration", "stacks"].map(|it| existing[it].as_i64().unwrap());
        (0..stacks).for_each(|_| statuses.apply(Status::new(kind, value, duration)));
    }
    statuses.apply(Status::new(kind, case.int("value"), case.int("duration")));
    let [status] = statuses.all() else { panic!("{kind:?} is there twice") };
    let tick = statuses.sum(Modifier::Tick) + statuses.sum(Modifier::Regen);
    json!({ "value": status.value, "duration": status.duration, "stacks": status.stacks, "tick": tick })
}

#[test]
fn every_case_of_every_file_passes() {
    let paths = fs::read_dir(vectors_dir().join("rpg")).unwrap().map(|entry| entry.unwrap().path());
    let (mut untested, mut failures) = (BTreeSet::from(FORMULAS.map(|(name, _)| name)), Vec::new());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
        let File { formula: name, cases } = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let known = FORMULAS.iter().find(|(known, _)| *known == name);
        let (name, formula) = known.unwrap_or_else(|| panic!("no test reads {}", path.display()));
        for case in cases {
            let got = formula(&case);
            if !(agrees(&got, &case.out) && agrees(&case.out, &got)) {
                failures.push(format!("{name} {}: {got}, not {}", json!(case.inputs), case.out));
            }
            assert_eq!(case.read.borrow().len(), case.inputs.len(), "{name} leaves an input unread");
            untested.remove(name);
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(untested.is_empty(), "no cases for {untested:?}");
}
