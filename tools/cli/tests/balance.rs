//! `./x catalog balance` on an operator's own folder. `./x test` runs it on ours.

use std::{fs, process::Command};

use serde_json::{Value, json};

#[test]
fn a_monster_that_pays_too_much_is_named_and_fails_the_command() {
    let dir = tempfile::tempdir().unwrap();
    let file = "monsters/monsters.json";
    let mut content: Value =
        serde_json::from_str(&fs::read_to_string(madang_content::data_dir().join(file)).unwrap()).unwrap();
    let monsters = content["monsters"].as_array_mut().unwrap();
    monsters.iter_mut().find(|monster| monster["id"] == "wolf").unwrap()["rewards"] =
        json!({ "exp": 300, "gold": 0 });
    fs::create_dir(dir.path().join("monsters")).unwrap();
    fs::write(dir.path().join(file), content.to_string()).unwrap();

    let output = Command::new(env!("CARGO_BIN_EXE_madang"))
        .args(["catalog", "balance"])
        .arg(dir.path())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let outliers: Vec<_> = printed.lines().filter(|line| line.starts_with("outlier")).collect();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        matches!(outliers[..], [only] if only.contains("wolf") && only.contains("experience")),
        "{printed}"
    );
}
