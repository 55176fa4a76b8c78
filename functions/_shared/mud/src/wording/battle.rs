//! The battle log, and what a skirmish cast says.

use super::{
    names,
    particle::{by_means_of, object, subject},
};
use crate::{
    battle::log::{Line, Side, StruckWith},
    combat::{hit::HitResult, log::Entry, stance::Stance},
    vocabulary::status::StatusKind,
};

fn status_name(kind: StatusKind) -> &'static str {
    names::status(kind).0
}

fn player_strike(with: &StruckWith, result: HitResult, damage: i64, monster: &str) -> String {
    let with = match with {
        StruckWith::Weapon(weapon) => names::attack_type((*weapon).into()),
        StruckWith::Named(name) => name,
    };
    match result {
        HitResult::Missed => "공격이 허공을 가른다!".to_owned(),
        HitResult::Dodged => format!("🌀 {} 교묘하게 피했다!", subject(monster)),
        HitResult::Blocked => format!("🛡️ {} 공격을 막았다! {damage} 데미지를 입혔다.", subject(monster)),
        HitResult::Critical => format!("💥 치명타! {damage} 데미지!"),
        HitResult::Hit => format!("{} {damage} 데미지를 입혔다!", by_means_of(with)),
    }
}

fn monster_strike(result: HitResult, damage: i64, monster: &str) -> String {
    match result {
        HitResult::Missed => format!("{monster}의 공격이 빗나갔다!"),
        HitResult::Dodged => format!("🌀 {monster}의 공격을 피했다!"),
        HitResult::Blocked => format!("🛡️ {monster}의 공격을 막았다! {damage} 데미지."),
        HitResult::Critical => format!("💥 {monster}의 치명타! {damage} 데미지!"),
        HitResult::Hit => format!("{monster}에게 {damage} 데미지를 받았다!"),
    }
}

fn sentence(line: &Line, monster: &str) -> String {
    match *line {
        Line::Began => format!("{} 나타났다!", subject(monster)),
        Line::Struck { ref with, result, damage } => player_strike(with, result, damage, monster),
        Line::WasStruck { result, damage } => monster_strike(result, damage, monster),
        Line::Preparing { ref name } => format!("{} 준비한다…", object(name)),
        Line::Used { ref name } => format!("{} 사용했다!", object(name)),
        Line::TookStance(Stance::Guard) => "몸을 낮추고 방어 자세를 잡았다.".to_owned(),
        Line::TookStance(Stance::Dodge) => "발끝을 세우고 피할 틈을 노린다.".to_owned(),
        Line::TookStance(Stance::Counter) => "숨을 고르고 반격을 노린다.".to_owned(),
        Line::Healed(hp) => format!("HP를 {hp} 회복했다!"),
        Line::Gained(kind) if kind.is_buff() => format!("{} 효과를 얻었다!", status_name(kind)),
        Line::Gained(kind) => format!("{} {} 상태가 되었다!", subject(monster), status_name(kind)),
        Line::Resisted(kind) => format!("{} {} 버텨 냈다!", subject(monster), object(status_name(kind))),
        Line::Ticked { on: Side::Player, status, damage } => {
            format!("{} {damage} 데미지를 받았다!", by_means_of(status_name(status)))
        }
        Line::Ticked { on: Side::Monster, status, damage } => {
            format!("{} {} {damage} 데미지를 받았다!", subject(monster), by_means_of(status_name(status)))
        }
        Line::LostTurn(Side::Player) => "몸이 움직이지 않는다!".to_owned(),
        Line::LostTurn(Side::Monster) => format!("{} 움직이지 못한다!", subject(monster)),
        Line::Reflected(damage) => format!("{monster}에게 {damage} 데미지를 되돌려주었다!"),
        Line::Countered(damage) => format!("반격! {damage} 데미지를 입혔다!"),
        Line::Recoiled(damage) => format!("마법의 반동으로 {damage} 데미지를 받았다!"),
        Line::Slain => format!("{} 단숨에 쓰러뜨렸다!", object(monster)),
        Line::FailedToSlay(damage) => format!("숨통을 끊지는 못했다. {damage} 데미지!"),
        Line::Cleansed => "나쁜 기운이 모두 씻겨 나갔다!".to_owned(),
        Line::SavedFromDeath => "신의 가호가 죽음을 막았다!".to_owned(),
        Line::FailedToFlee => "도망치지 못했다!".to_owned(),
        Line::Fled => "무사히 도망쳤다!".to_owned(),
        Line::Abandoned => "너무 오래 머뭇거렸다.".to_owned(),
        Line::Won { exp, gold: 0 } => format!("{} 물리쳤다! 경험치 +{exp}", object(monster)),
        Line::Won { exp, gold } => format!("{} 물리쳤다! 경험치 +{exp}, 골드 +{gold}", object(monster)),
        Line::Lost => format!("{monster}에게 패배했다…"),
        Line::MonsterUsed { ref name } => format!("{monster}의 {name}!"),
        Line::MonsterAnnounced { ref name } => {
            format!("⚠️ {} {} 준비한다! 다음 차례를 조심하자.", subject(monster), object(name))
        }
        Line::MonsterInterrupted { ref name } => format!("{monster}의 {} 끊겼다!", subject(name)),
        Line::MonsterHealed(hp) => format!("{} HP를 {hp} 회복했다!", subject(monster)),
        Line::MonsterGained(kind) => format!("{} {} 효과를 얻었다!", subject(monster), status_name(kind)),
        Line::Suffered(kind) => format!("{} 상태가 되었다!", status_name(kind)),
        Line::Deflected(damage) => format!("날아온 공격을 쳐 내 {monster}에게 {damage} 데미지를 입혔다!"),
    }
}

pub fn message(entry: &Entry<Line>, monster: &str) -> String {
    let sentence = sentence(&entry.line, monster);
    match &entry.passive {
        Some(skill) => format!("{skill} 발동! {sentence}"),
        None => sentence,
    }
}

pub fn skirmish_cast(skill: &str, is_thrown: bool, monsters_hit: usize, damage: i64) -> String {
    match monsters_hit {
        0 if is_thrown => format!("{} 사용했다!", object(skill)),
        0 => format!("{} 펼쳤다!", object(skill)),
        1 => format!("{} {damage} 데미지를 입혔다!", by_means_of(skill)),
        _ => format!("{} {monsters_hit}마리에게 모두 {damage} 데미지를 입혔다!", by_means_of(skill)),
    }
}
