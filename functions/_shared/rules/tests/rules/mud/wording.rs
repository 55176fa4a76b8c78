//! The log's sentences, and their particles.

use madang_rules::mud::{
    battle::Move,
    wording::particle::{by_means_of, object, subject},
};

use super::{
    content::wear,
    scripted_battle::{ATTACK, CRITICAL, EVEN, HIT, MISS, ScriptedBattle},
};

#[test]
fn a_particle_fits_the_sound_before_it() {
    for (word, expected) in [
        ("검", "검이 검을 검으로"),
        ("도끼", "도끼가 도끼를 도끼로"),
        ("활", "활이 활을 활로"),
        ("골렘2", "골렘2가 골렘2를 골렘2로"),
        ("골렘3", "골렘3이 골렘3을 골렘3으로"),
        ("골렘7", "골렘7이 골렘7을 골렘7로"),
        ("Orc", "Orc이(가) Orc을(를) Orc(으)로"),
    ] {
        assert_eq!([subject(word), object(word), by_means_of(word)].join(" "), expected);
    }
}

#[test]
fn each_result_of_a_strike_has_its_line() {
    for (action, rolls, expected) in [
        (ATTACK, MISS, "공격이 허공을 가른다!"),
        (ATTACK, &[0.15], "🌀 오우거가 교묘하게 피했다!"),
        (ATTACK, &[0.25, EVEN], "🛡️ 오우거가 공격을 막았다! 50 데미지를 입혔다."),
        (ATTACK, CRITICAL, "💥 치명타! 160 데미지!"),
        (ATTACK, HIT, "중검으로 100 데미지를 입혔다!"),
        (Move::Spell("fireball"), HIT, "파이어볼로 100 데미지를 입혔다!"),
    ] {
        let mut scripted =
            ScriptedBattle::new().with(|scripted| wear(&mut scripted.hero, "plain_medium_sword"));
        scripted.begin(action, &[rolls]);
        let entry = &scripted.battle.log_after(1)[0];
        assert_eq!((entry.message.as_str(), &*entry.action), (expected, "attack"));
    }
}
