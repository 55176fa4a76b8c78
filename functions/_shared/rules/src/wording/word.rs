//! The word chain's announcements.

use crate::{
    id::PlayerId,
    word::{
        computer::ComputerLevel,
        event::{Accepted, RoomEvent, WordedRoomEvent},
        game::Seat,
    },
};

pub const ITEM_USED: &str = "아이템을 사용했습니다";

pub fn accepted(Accepted { word, score, .. }: &Accepted) -> String {
    format!("'{word}' 단어가 승인되었습니다 (+{score}점)")
}

pub fn worded(event: RoomEvent, seats: &[Seat]) -> WordedRoomEvent {
    let name = |id: &PlayerId| seats.iter().find(|seat| seat.id == *id).map_or("", |seat| &seat.name);
    let message = match &event {
        RoomEvent::GameStarted { .. } => Some("게임이 시작되었습니다!".to_owned()),
        RoomEvent::TurnChanged { current_player, .. } => {
            Some(format!("플레이어 {}님의 차례입니다", name(current_player)))
        }
        RoomEvent::WordAccepted(word) => Some(accepted(word)),
        RoomEvent::Timeout { timed_out_player, penalty, .. } => {
            Some(format!("플레이어 {}님이 시간 초과되었습니다 (-{penalty}점)", name(timed_out_player)))
        }
        RoomEvent::GameEnded(result) => {
            let winners: Vec<&str> = result.winners.iter().map(name).collect();
            Some(format!("게임이 종료되었습니다! 승자: {}", winners.join(", ")))
        }
        _ => None,
    };
    WordedRoomEvent { event, message }
}

pub fn computer_name(level: ComputerLevel, number: usize) -> String {
    let level = ["쉬움", "보통", "어려움"][level as usize];
    if number == 1 { format!("컴퓨터({level})") } else { format!("컴퓨터({level}) {number}") }
}

/// For a player with neither a character nor a nickname.
pub fn guest_name(id: PlayerId) -> String {
    format!("손님{}", hex::encode(&id.0.as_bytes()[..2]))
}
