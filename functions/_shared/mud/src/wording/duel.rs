//! The duel log.

use super::{names, particle::by_means_of};
use crate::duel::{Corner, Duel, Ending, Line, Reason};

pub fn message(line: Line, duel: &Duel) -> String {
    let name = |corner: Corner| &duel.duelist(corner).name;
    match line {
        Line::Began { first } => format!("결투 시작! {}님이 먼저 공격합니다.", name(first)),
        Line::Attacked { by, attack_type, damage, critical } => {
            let cheer = if critical { "💥 치명타! " } else { "" };
            format!(
                "{cheer}{}님이 {} {damage} 데미지를 입혔다!",
                name(by),
                by_means_of(names::attack_type(attack_type))
            )
        }
        Line::Fled { by } => format!("{}님이 달아났다!", name(by)),
        Line::FailedToFlee { by } => format!("{}님이 달아나려다 붙잡혔다!", name(by)),
        Line::Ended(Ending { winner, reason }) => {
            let how = match reason {
                Reason::Knockout => "을 쓰러뜨리고",
                Reason::Flee => "의 기권으로",
                Reason::Disconnect if duel.ended_before_its_deadline() => "의 이탈로",
                Reason::Disconnect => "의 시간 초과로",
            };
            format!("{}님이 {}님{how} 결투에서 승리했습니다!", name(winner), name(winner.other()))
        }
    }
}
