//! Records that were altered, and rules or content that changed since.

use std::sync::LazyLock;

use madang_rules::{
    RULES_HASH,
    dice::Seed,
    journal::link,
    mud::{
        actions::battle::BattleCommand,
        catalog::{Catalog, LazyTable},
    },
    replay::{Replay, ReplayError},
};
use serde_json::{Value, json};

use super::{
    database::{DICTIONARY, Database, Match},
    random_play,
};
use crate::{
    skirmish::content::{CATALOG, catalog_with},
    support::player_id,
    word::test_room::{dictionary_of, loop_words},
};

/// The longest match of each kind.
static MATCHES: LazyLock<[Match; 4]> = LazyLock::new(|| {
    let finished = (1..=3).flat_map(|seed| random_play::play(seed, 250).finished).collect::<Vec<_>>();
    let longest =
        |kind| finished.iter().filter(|it| it.kind == kind).max_by_key(|it| it.steps.len()).unwrap().clone();
    ["battle", "duel", "skirmish", "word"].map(longest)
});

fn check(record: &Match) -> Replay {
    record.replay(&CATALOG, &DICTIONARY)
}

fn altered(record: &Match, alter: impl FnOnce(&mut Match)) -> Match {
    let mut copy = record.clone();
    alter(&mut copy);
    copy
}

/// Alters one step, and mends the chain as a careful forger would.
fn forged(record: &Match, index: usize, alter: impl FnOnce(&mut Value)) -> Match {
    let chain = |steps: &[String]| steps.iter().fold(String::new(), |chain, step| link(&chain, step));
    let mut step = serde_json::from_str(&record.steps[index]).unwrap();
    alter(&mut step);
    altered(record, |copy| {
        copy.steps[index] = step.to_string();
        copy.document = copy.document.replace(&chain(&record.steps), &chain(&copy.steps));
    })
}

#[test]
fn any_edit_of_a_record_is_caught_before_a_step_is_played() {
    type Edit = fn(&mut Match);
    let edits: [(Edit, &str); 9] = [
        (|it| it.steps[1] = it.steps[1].replacen(r#""at":1"#, r#""at":2"#, 1), "a step was changed"),
        (|it| _ = it.steps.remove(1), "a step was changed"),
        (|it| _ = it.steps.pop(), "a step was changed"),
        (|it| it.steps.push(it.steps[1].clone()), "a step was changed"),
        (|it| it.steps.swap(1, 2), "a step was changed"),
        (|it| it.steps.clear(), "a step was changed"),
        (|it| it.document = it.document.replacen(r#""state":{"#, r#""state":{"gold":9,"#, 1), "final state"),
        (|it| it.document.truncate(12), "cannot be read"),
        (|it| it.seed_hash = Seed([0; 32]).hash(), "its seed"),
    ];
    for record in &*MATCHES {
        for (edit, complaint) in edits {
            let replayed = check(&altered(record, edit));
            assert!(
                matches!(&replayed.error, Some(ReplayError::Tampered(how)) if how.contains(complaint)),
                "{replayed:?}"
            );
            assert!(replayed.steps.is_empty());
        }
    }
}

#[test]
fn a_forger_who_mends_the_chain_is_caught_by_the_seed_or_the_rules() {
    for record in &*MATCHES {
        let reseeded = forged(record, 0, |step| step["opening"]["seed"] = json!(Seed([7; 32])));
        assert!(
            matches!(check(&reseeded).error, Some(ReplayError::Tampered(how)) if how.contains("its seed"))
        );

        let commanded = 1 + record.steps[1..].iter().position(|step| step.contains(r#""command""#)).unwrap();
        for forgery in
            [Value::Null, json!({ "function": "gone", "body": {} }), json!({ "function": "sync", "body": 5 })]
        {
            let replayed = check(&forged(record, commanded, |step| step["command"] = forgery));
            assert_eq!(
                replayed.error,
                Some(ReplayError::Diverged { step: commanded + 1 }),
                "{}",
                record.kind
            );
            assert_eq!(replayed.steps.len(), commanded);
            assert!(!replayed.rules_changed && !replayed.content_changed);
        }
    }
}

#[test]
fn other_rules_are_reported() {
    for record in &*MATCHES {
        let older = forged(record, 0, |step| {
            assert_eq!(step["surroundings"]["rules"], RULES_HASH);
            step["surroundings"]["rules"] = "older".into();
        });
        let Replay { rules_changed, content_changed, error, .. } = check(&older);
        assert_eq!((rules_changed, content_changed, error), (true, false, None));
    }
}

#[test]
fn a_new_catalog_is_reported_for_fights_and_a_new_dictionary_for_word_games() {
    let catalog = Catalog { hash: "reworded".into(), ..catalog_with(&[]) };
    let dictionary = dictionary_of(&format!("{} 나무:rare", loop_words()));
    for record in &*MATCHES {
        let is_word = record.kind == "word";
        let (new_catalog, new_words) =
            (record.replay(&catalog, &DICTIONARY), record.replay(&CATALOG, &dictionary));
        assert_eq!((new_catalog.content_changed, new_catalog.error), (!is_word, None));
        assert_eq!((new_words.content_changed, new_words.error), (is_word, None));
    }
}

#[test]
fn content_that_changes_the_outcome_is_a_divergence_and_not_tampering() {
    let tougher = CATALOG.monsters.json().replace(r#""defense":30"#, r#""defense":31"#);
    let catalog =
        Catalog { monsters: LazyTable::parse(tougher).unwrap(), hash: "tougher".into(), ..catalog_with(&[]) };
    let [battle, _, skirmish, word] = &*MATCHES;
    for record in [battle, skirmish, word] {
        let replayed = record.replay(&catalog, &dictionary_of("나무"));
        assert!(
            replayed.content_changed && matches!(replayed.error, Some(ReplayError::Diverged { .. })),
            "{}",
            record.kind
        );
    }
}

#[test]
fn a_battle_from_a_release_without_passive_skills_replays_without_them() {
    let mut database = Database::new(3);
    database.send::<BattleCommand>(player_id(1), json!({ "action": "start", "monsterId": "wolf" }));
    for _ in 0..5 {
        database.send::<BattleCommand>(player_id(1), json!({ "action": "stance", "stance": "guard" }));
    }
    database.finish_all();
    let recorded = &database.finished[0];
    let released = forged(recorded, 0, |step| {
        _ = step["surroundings"].as_object_mut().unwrap().remove("passives").unwrap()
    });

    let thorns = json!([{ "id": "thorns", "nameKo": "가시", "category": "defense", "spCost": 0,
        "passiveTrigger": "on_hit", "passiveEffect": { "type": "thorns", "value": 5 } }]);
    let thorny = Catalog { skills: LazyTable::parse(thorns.to_string()).unwrap(), ..CATALOG.clone() };
    assert_eq!(released.replay(&thorny, &DICTIONARY).error, None);
    assert!(matches!(recorded.replay(&thorny, &DICTIONARY).error, Some(ReplayError::Diverged { .. })));
}
