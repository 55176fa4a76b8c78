//! What the check says of a folder: a small sound world, with one thing or another done to it.

use std::{collections::BTreeMap, fs};

use madang_content::catalog::{
    self, ATMOSPHERES, Checked, File, HEALERS, ITEMS, MAPS, MONSTERS, RELIGIONS, SKILLS, SPELLS, Severity,
};
use serde_json::{Value, json};

struct World(BTreeMap<&'static str, Value>);

impl World {
    fn new() -> Self {
        let map = |id, link| json!({ "id": id, "nameKo": "땅", "minLevel": 1, "isSafeZone": true, "connectedMaps": [link] });
        let item = |id, kind| json!({ "id": id, "nameKo": "물건", "type": kind, "rarity": "common", "weight": 1, "value": 9, "sellPrice": 4 });
        let (mut tonic, mut axe) = (item("tonic", "consumable"), item("axe", "equipment"));
        tonic["consumableEffect"] = json!({ "type": "heal", "value": 5 });
        axe["equipmentData"] = json!({ "slot": "mainHand", "weaponType": "axe", "stats": { "attack": 3 } });
        let drop = json!({ "itemId": "tusk", "chance": 0.5, "quantity": [1, 2] });
        let files = [
            (MAPS, json!({ "maps": [map("starting_village", "hill"), map("hill", "starting_village")] })),
            (ITEMS, json!({ "items": [item("tusk", "material"), tonic, axe] })),
            (ATMOSPHERES, json!({ "messages": { "hill": { "day": ["바람이 분다."] } } })),
            (
                HEALERS,
                json!({ "healers": [{
                    "id": "nurse", "nameKo": "의녀", "mapId": "hill", "light": 1, "medium": 2, "critical": 3,
                }]}),
            ),
            (
                MONSTERS,
                json!({ "monsters": [{
                    "id": "boar", "nameKo": "멧돼지", "type": "beast", "alignment": "evil", "mapId": "hill", "level": 1,
                    "behavior": "passive", "stats": { "hp": 9, "attack": 1, "defense": 0, "speed": 0 },
                    "rewards": { "exp": 1, "gold": 1 }, "drops": [drop, drop],
                }]}),
            ),
            (
                RELIGIONS,
                json!({ "religions": [{
                    "id": "sansin", "nameKo": "산신", "altarMapId": "hill", "offerings": [{ "itemId": "tusk", "pietyGain": 5 }],
                }]}),
            ),
            (
                SKILLS,
                json!({ "combatSkills": [{
                    "id": "hew", "nameKo": "장작 패기", "category": "axe", "spCost": 1, "baseDamage": 9, "hitCount": [1, 2],
                    "statusEffect": "bleed", "statusValue": 2, "statusDuration": 2, "requirements": {},
                }]}),
            ),
            (
                SPELLS,
                json!({ "spells": [{
                    "id": "ember", "nameKo": "불씨", "element": "fire", "type": "dot", "baseDamage": 3, "mpCost": 1,
                    "requirements": {}, "effect": { "type": "burn", "duration": 2, "damagePerTurn": 2 },
                }]}),
            ),
        ];
        Self(files.into_iter().map(|(file, json)| (file.path, json)).collect())
    }

    fn entries(&mut self, file: File) -> &mut Value {
        self.0.get_mut(file.path).unwrap().as_object_mut().unwrap().values_mut().next().unwrap()
    }

    /// `field` is written as the check would name it.
    fn with(mut self, file: File, id: &str, field: &str, value: Value) -> Self {
        let entry = match self.entries(file) {
            Value::Array(entries) => entries.iter_mut().find(|entry| entry["id"] == id).unwrap(),
            by_id => &mut by_id[id],
        };
        let steps = field.split(['.', '[', ']']).filter(|step| !step.is_empty());
        *steps.fold(entry, |at, step| match step.parse::<usize>() {
            Ok(index) => &mut at[index],
            Err(_) => &mut at[step],
        }) = value;
        self
    }

    fn saved_as(&self, encode: impl Fn(&str, String) -> Vec<u8>) -> Checked {
        let dir = tempfile::tempdir().unwrap();
        for (name, json) in &self.0 {
            let path = dir.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, encode(name, format!("{json:#}"))).unwrap();
        }
        catalog::check(Some(dir.path())).unwrap()
    }

    fn checked(&self) -> Checked {
        self.saved_as(|_, text| text.into())
    }
}

fn places(checked: &Checked) -> Vec<(Severity, &str, &str, &str)> {
    checked.findings.0.iter().map(|it| (it.severity, it.file, it.id.as_str(), it.field.as_str())).collect()
}

/// Each change alone gives one finding, at the place changed.
#[track_caller]
fn assert_each_is_named<const N: usize>(severity: Severity, changes: [(File, &str, &str, Value); N]) {
    for (file, id, field, value) in changes {
        let checked = World::new().with(file, id, field, value).checked();
        assert_eq!(places(&checked), [(severity, file.path, id, field)], "{:?}", checked.findings);
        assert_eq!(checked.accept().is_ok(), severity == Severity::Warning);
    }
}

#[test]
fn our_own_content_has_no_errors_and_nothing_unreachable() {
    assert_eq!(catalog::check(None).unwrap().findings.0, []);
}

#[test]
fn a_folder_replaces_the_files_it_has_and_borrows_the_rest() {
    let (checked, own) = (World::new().checked(), catalog::check(None).unwrap().catalog);
    assert_eq!(places(&checked), []);
    assert_eq!((checked.catalog.skills.all().len(), checked.catalog.maps.all().len()), (1, 2));
    assert_eq!(checked.catalog.skirmish_skills.json(), own.skirmish_skills.json());
}

#[test]
fn a_bom_and_crlf_change_nothing_but_a_figure_changes_the_hash() {
    let hash = World::new().checked().catalog.hash;
    let encodings: [fn(&str, String) -> Vec<u8>; 4] = [
        |_, text| format!("\u{FEFF}{text}").into(),
        |_, text| text.replace('\n', "\r\n").into(),
        |_, text| format!("\u{FEFF}{text}\n").replace('\n', "\r\n").into(),
        |_, text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        assert_eq!(World::new().saved_as(encode).accept().unwrap().hash, hash);
    }
    assert_ne!(World::new().with(SKILLS, "hew", "spCost", json!(2)).checked().catalog.hash, hash);
}

#[test]
fn text_that_cannot_be_shown_or_stored_is_named() {
    assert_each_is_named(
        Severity::Error,
        [(MONSTERS, "boar", "nameKo", json!(" ")), (MONSTERS, "boar", "nameKo", json!("멧\0돼지"))],
    );
}

#[test]
fn an_unknown_effect_is_named() {
    assert_each_is_named(
        Severity::Error,
        [
            (SKILLS, "hew", "statusEffect", json!("confusion")),
            (SKILLS, "hew", "statusEffect", json!("curse")),
            (SKILLS, "hew", "lifeSteal", json!(0.5)),
            (SKILLS, "hew", "requirements.stats.luck", json!(5)),
            (SPELLS, "ember", "effect.type", json!("polymorph")),
            (SPELLS, "ember", "effect.damagePerRound", json!(3)),
            (SPELLS, "ember", "element", json!("poison")),
            (ITEMS, "tonic", "consumableEffect.type", json!("teleport")),
            (ITEMS, "axe", "equipmentData.stats.vampirism", json!(1)),
            (ITEMS, "axe", "equipmentData.slot", json!("back")),
            (ITEMS, "axe", "equipmentData.weaponType", json!("kick")),
            (ITEMS, "tusk", "rarity", json!("uncommon")),
            (MONSTERS, "boar", "behavior", json!("shy")),
            (ATMOSPHERES, "hill", "noon", json!(["해가 높다."])),
        ],
    );
    let cure = World::new().with(
        ITEMS,
        "tonic",
        "consumableEffect",
        json!({ "type": "cure", "statusEffect": "flu" }),
    );
    assert_eq!(
        places(&cure.checked()),
        [(Severity::Error, ITEMS.path, "tonic", "consumableEffect.statusEffect")]
    );
}

#[test]
fn a_dangling_reference_is_named() {
    assert_each_is_named(
        Severity::Error,
        [
            (MAPS, "hill", "connectedMaps[0]", json!("moon")),
            (MONSTERS, "boar", "mapId", json!("moon")),
            (MONSTERS, "boar", "drops[1].itemId", json!("wing")),
            (SPELLS, "ember", "requirements.religion", json!("mammon")),
            (HEALERS, "nurse", "mapId", json!("moon")),
            (RELIGIONS, "sansin", "altarMapId", json!("moon")),
        ],
    );
    let checked = World::new().with(ATMOSPHERES, "moon", "day", json!([])).checked();
    assert_eq!(places(&checked), [(Severity::Error, ATMOSPHERES.path, "moon", "id")]);
    let checked = World::new().with(MAPS, "starting_village", "id", json!("town")).checked();
    assert!(places(&checked).contains(&(Severity::Error, MAPS.path, "starting_village", "")));
}

#[test]
fn a_bad_figure_is_named() {
    assert_each_is_named(
        Severity::Error,
        [
            (SKILLS, "hew", "spCost", json!(-1)),
            (SKILLS, "hew", "baseDamage", json!("9")),
            (SKILLS, "hew", "hitCount", json!([3, 2])),
            (SKILLS, "hew", "hitCount[1]", json!(0)),
            (SKILLS, "hew", "armorPenetration", json!(50)),
            (SKILLS, "hew", "statusChance", json!(101)),
            (SKILLS, "hew", "statusValue", json!(2.5)),
            (SKILLS, "hew", "statusDuration", json!(0)),
            (SKILLS, "hew", "statusDuration", json!(null)),
            (SKILLS, "hew", "executeThreshold", json!(0.3)),
            (SPELLS, "ember", "effect.chance", json!(30)),
            (SPELLS, "ember", "effect.duration", json!(-2)),
            (SPELLS, "ember", "effect.damagePerTurn", json!(-2)),
            (SPELLS, "ember", "requirements.piety", json!(50)),
            (ITEMS, "axe", "equipmentData.stats.attack", json!("high")),
            (SKILLS, "hew", "requirements.stats.str", json!(-1)),
            (RELIGIONS, "sansin", "requirements.minStats.dex", json!(1.5)),
            (ITEMS, "tusk", "weight", json!(-0.1)),
            (ITEMS, "tonic", "sellPrice", json!(10)),
            (MONSTERS, "boar", "stats.hp", json!(0)),
            (MONSTERS, "boar", "level", json!(101)),
            (MONSTERS, "boar", "drops[0].chance", json!(15)),
            (MONSTERS, "boar", "drops[1].quantity", json!([2, 1])),
            (MAPS, "hill", "minLevel", json!(0)),
            (HEALERS, "nurse", "light", json!(-5)),
        ],
    );
}

#[test]
fn all_the_mistakes_of_an_entry_come_in_one_run_at_their_places_in_the_file() {
    let mistakes = [
        ("drops[0].chance", json!(2)),
        ("level", json!(0)),
        ("stats.hp", json!(-1)),
        ("mapId", json!("moon")),
        ("drops[1].itemId", json!("wing")),
    ];
    let spoil =
        |world: World, (field, value): &(&str, Value)| world.with(MONSTERS, "boar", field, value.clone());
    let checked = mistakes.iter().fold(World::new(), spoil).checked();
    assert_eq!(places(&checked), mistakes.map(|(field, _)| (Severity::Error, MONSTERS.path, "boar", field)));
    let report = checked.accept().unwrap_err().to_string();
    assert!(report.ends_with(
        "error: monsters/monsters.json: boar: drops[1].itemId: `wing` is not in items/items.json"
    ));
}

#[test]
fn the_manuals_examples_pass() {
    let manual = fs::read_to_string(madang_content::data_dir().join("../docs/content.md")).unwrap();
    let examples = manual.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut world = World::new()
        .with(MAPS, "hill", "connectedMaps", json!(["deep_forest"]))
        .with(ITEMS, "axe", "equipmentData.weaponType", json!("dagger"))
        .with(ITEMS, "tonic", "id", json!("bone"));
    let forest = json!({ "id": "deep_forest", "nameKo": "숲", "minLevel": 1, "isSafeZone": false, "connectedMaps": [] });
    let mut examples: Vec<Value> = examples.map(|example| serde_json::from_str(example).unwrap()).collect();
    assert_eq!(examples.len(), 6);
    examples[4]["battleAbilities"] = examples.pop().unwrap()["battleAbilities"].take();
    for (file, entry) in
        [SKILLS, SKILLS, SPELLS, ITEMS, MONSTERS].into_iter().zip(examples).chain([(MAPS, forest)])
    {
        world.entries(file).as_array_mut().unwrap().push(entry);
    }
    assert_eq!(world.checked().findings.0, []);
}

#[test]
fn an_id_is_used_once() {
    let checked = World::new().with(ITEMS, "tonic", "id", json!("tusk")).checked();
    assert_eq!(places(&checked), [(Severity::Error, ITEMS.path, "tusk", "id")]);
}

#[test]
fn an_unreadable_file_is_one_error_and_a_wrong_folder_is_no_pass() {
    for broken in ["{\"items\": [", "{\"things\": []}", ""] {
        let checked =
            World::new().saved_as(|name, text| if name == ITEMS.path { broken.into() } else { text.into() });
        assert_eq!(places(&checked), [(Severity::Error, ITEMS.path, "", "")], "{broken}");
    }
    let empty = tempfile::tempdir().unwrap();
    assert!(
        catalog::check(Some(empty.path())).is_err() && catalog::check(Some(&empty.path().join("x"))).is_err()
    );
}

#[test]
fn what_is_out_of_reach_or_does_nothing_is_a_warning() {
    assert_each_is_named(
        Severity::Warning,
        [
            (SKILLS, "hew", "category", json!("bow")),
            (SKILLS, "hew", "requirements.stats", json!({ "str": 25 })),
            (SKILLS, "hew", "requirements.equipment", json!("shield")),
            (SKILLS, "hew", "statusValue", json!(null)),
            (SPELLS, "ember", "requirements.karma", json!(-10)),
            (SPELLS, "ember", "effect", json!({ "type": "slow", "duration": 2 })),
            (RELIGIONS, "sansin", "requirements", json!({ "minKarma": -20 })),
            (RELIGIONS, "sansin", "offerings[0].itemId", json!("incense")),
        ],
    );
    // An orc warrior can be born with 24.
    assert_eq!(places(&World::new().with(SKILLS, "hew", "requirements.stats.str", json!(24)).checked()), []);
    let bane = World::new().with(SKILLS, "hew", "bonusVsType", json!({ "type": "large", "multiplier": 2 }));
    assert_eq!(places(&bane.checked()), [(Severity::Warning, SKILLS.path, "hew", "bonusVsType.type")]);
}

#[test]
fn a_map_with_no_road_to_it_takes_all_that_depends_on_it() {
    let checked = World::new().with(MAPS, "starting_village", "connectedMaps", json!([])).checked();
    let lost: Vec<_> = places(&checked).iter().map(|&(_, _, id, _)| id).collect();
    assert_eq!(lost, ["hew", "tusk", "tonic", "axe", "boar", "sansin", "nurse", "hill"]);
    assert!(checked.accept().is_ok());
}

#[test]
fn screens_get_each_entry_as_written_with_its_defaults() {
    let world = || World::new().with(SPELLS, "ember", "effect.chance", Value::Null);
    let plain = world().checked();
    let drawn = world()
        .with(SKILLS, "hew", "icon", json!("🪓"))
        .with(MONSTERS, "boar", "drops[1].note", json!("엄니"))
        .checked();
    let served = &drawn.for_screens().unwrap();
    assert_eq!((&served["skills"][0]["icon"], &served["skills"][0]["cooldown"]), (&json!("🪓"), &json!(0)));
    assert_eq!(served["monsters"][0]["drops"][1]["note"], "엄니");
    assert_eq!(served["spells"][0]["effect"].get("chance"), None);
    assert_eq!(served["hash"], plain.for_screens().unwrap()["hash"], "the rules read none of it");
    assert_eq!(
        served.as_object().unwrap().len(),
        catalog::tables(&drawn.catalog).len() + ["success", "hash", "rules"].len(),
        "a table is not served"
    );
}

#[test]
fn a_passive_skill_needs_its_trigger_and_its_effect_and_nothing_else() {
    let faults = |fields: Value| {
        let mut skill = json!({ "id": "thorns", "nameKo": "가시", "category": "defense", "spCost": 0 });
        skill.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let mut world = World::new();
        *world.entries(SKILLS) = json!([skill]);
        world.checked().findings.errors().map(|finding| finding.field.clone()).collect::<Vec<_>>()
    };
    let effect = json!({ "type": "thorns", "value": 5 });
    assert_eq!(faults(json!({ "passiveTrigger": "on_hit", "passiveEffect": effect })), [""; 0]);
    assert_eq!(faults(json!({ "passiveEffect": effect })), ["passiveTrigger"]);
    assert_eq!(faults(json!({ "passiveTrigger": "on_hit" })), ["passiveTrigger"]);
    assert_eq!(faults(json!({ "passiveTrigger": "on_low_hp", "passiveEffect": effect })), ["passiveTrigger"]);
    assert_eq!(
        faults(json!({ "passiveTrigger": "on_hit", "passiveEffect": effect, "baseDamage": 3 })),
        ["passiveEffect"]
    );
    let unknown = json!({ "type": "heal_on_hit", "value": 5 });
    assert_eq!(
        faults(json!({ "passiveTrigger": "on_hit", "passiveEffect": unknown })),
        ["passiveEffect.type"]
    );
}

#[test]
fn an_ability_that_could_not_work_is_named() {
    let status = |kind: &str, duration: i64| json!({ "type": kind, "duration": duration });
    for (field, mut ability) in [
        ("battleAbilities[0].power", json!({})),
        ("battleAbilities[0].element", json!({ "healPercent": 5, "element": "fire" })),
        ("battleAbilities[0].ranged", json!({ "healPercent": 5, "ranged": true })),
        ("battleAbilities[0].status.type", json!({ "status": status("taunt", 1) })),
        ("battleAbilities[0].status.type", json!({ "status": status("invincible", 1) })),
        ("battleAbilities[0].status.value", json!({ "status": status("poison", 1) })),
        ("battleAbilities[0].status.duration", json!({ "status": status("stun", 4) })),
        (
            "battleAbilities[0].status.duration",
            json!({ "status": { "type": "atk_up", "value": 9, "duration": 1 } }),
        ),
        ("battleAbilities[0].powr", json!({ "power": 2, "powr": 3 })),
    ] {
        (ability["id"], ability["nameKo"], ability["chance"]) =
            (json!("gore"), json!("들이받기"), json!(0.5));
        let fierce = World::new().with(MONSTERS, "boar", "behavior", json!("aggressive"));
        let checked = fierce.with(MONSTERS, "boar", "battleAbilities", json!([ability])).checked();
        assert_eq!(
            places(&checked),
            [(Severity::Error, MONSTERS.path, "boar", field)],
            "{:?}",
            checked.findings
        );
    }
    let gore = json!([{ "id": "gore", "nameKo": "들이받기", "chance": 1, "power": 2 }]);
    assert_each_is_named(Severity::Error, [(MONSTERS, "boar", "battleAbilities", gore)]);
}

#[test]
fn the_existing_clients_own_abilities_are_only_passed_on() {
    let theirs = json!([{ "id": "split", "trigger": "hp_below_50" }]);
    let checked = World::new().with(MONSTERS, "boar", "abilities", theirs.clone()).checked();
    assert_eq!(
        (places(&checked), &checked.for_screens().unwrap()["monsters"][0]["abilities"]),
        (vec![], &theirs)
    );
}

#[test]
fn our_monsters_have_abilities_from_level_3_up() {
    for monster in catalog::check(None).unwrap().catalog.monsters.all() {
        assert_eq!(monster.abilities.is_empty(), monster.level.get() < 3, "{}", monster.id);
    }
}
