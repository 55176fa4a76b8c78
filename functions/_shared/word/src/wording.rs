//! Every Korean sentence that a player of the word chain reads.

use madang_core::{id::PlayerId, refusal::Tally};

use crate::{
    computer::ComputerLevel,
    event::{Accepted, RoomEvent, WordedRoomEvent},
    game::Seat,
    refusal::{Conflict, Refusal},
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
    let level = match level {
        ComputerLevel::Beginner => "입문",
        ComputerLevel::Easy => "쉬움",
        ComputerLevel::Normal => "보통",
        ComputerLevel::Hard => "어려움",
        ComputerLevel::Expert => "고수",
    };
    if number == 1 { format!("컴퓨터({level})") } else { format!("컴퓨터({level}) {number}") }
}

/// For a player with neither a character nor a nickname.
pub fn guest_name(id: PlayerId) -> String {
    format!("손님{}", hex::encode(&id.0.as_bytes()[..2]))
}

impl madang_core::refusal::Refusal for Refusal {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn tally(&self) -> Option<Tally> {
        let Self::NotInDictionary { word, .. } = self else { return None };
        Some(Tally { name: "unknown_word", value: word.to_string() })
    }

    fn message(&self) -> String {
        use Refusal::*;
        let fixed = match self {
            // The word chain's protocol spells its particles out.
            Format { min } => return format!("한글 {min}글자 이상만 입력 가능합니다"),
            Length { syllables } => return format!("한글 {syllables}글자 단어만 입력 가능합니다"),
            Duplicate { word } => return format!("'{word}'은(는) 이미 사용된 단어입니다"),
            Chain { required } => return format!("'{required}'(으)로 시작하는 단어를 입력해주세요"),
            ReverseChain { required } => return format!("'{required}'(으)로 끝나는 단어를 입력해주세요"),
            Initials { initials } => {
                return format!("초성이 '{}'인 두 글자 단어를 입력해주세요", String::from(*initials));
            }
            NotInDictionary { word, .. } => return format!("'{word}'은(는) 사전에 없는 단어입니다"),
            BannedEnding { last } => return format!("'{last}'로 끝나는 단어는 사용할 수 없습니다"),

            NoProfile => "계정 정보를 찾을 수 없습니다",
            NotYourTurn => "당신의 차례가 아닙니다",
            RoomNotFound => "방을 찾을 수 없습니다",
            NotMember => "이 방의 참가자가 아닙니다",
            AlreadyInRoom { .. } => "이미 다른 방에 들어가 있습니다",
            RoomFull => "방이 가득 찼습니다",
            Kicked => "내보내진 방에는 다시 들어갈 수 없습니다",
            InProgress => "게임이 진행 중입니다",
            NotHost => "방장만 할 수 있습니다",
            TooFew => "두 명 이상이어야 시작할 수 있습니다",
            NotReady => "아직 준비하지 않은 플레이어가 있습니다",
            CannotKick => "내보낼 수 없는 플레이어입니다",
            CapacityTooSmall => "정원이 지금 인원보다 적습니다",
            IncompatibleSettings(Conflict::FirstWithBannedFinals) => {
                "앞말잇기에서는 받침을 금지할 수 없습니다. 그 받침으로 시작하는 단어가 모두 한방 단어가 됩니다"
            }
            IncompatibleSettings(Conflict::InitialsWithLength) => {
                "훈민정음은 두 글자로만 할 수 있습니다. 세 글자 초성에는 맞는 단어가 너무 적습니다"
            }
            IncompatibleSettings(Conflict::InitialsWithMission) => {
                "훈민정음에는 미션을 켤 수 없습니다. 초성이 정해져 있어 미션 글자를 넣을 수 없습니다"
            }
            NotPlaying => "게임이 진행 중이 아닙니다",
            Timeout => "시간이 초과되었습니다",
            Prohibited => "사용할 수 없는 단어입니다",
            DeadEnd => "한방 단어는 사용할 수 없습니다",
            NotOwned => "아이템을 보유하고 있지 않습니다",
            Cooldown => "아이템이 쿨다운 중입니다",
            LowScore => "점수가 부족합니다",
            NoEffect => "지금은 사용할 수 없는 아이템입니다",
        };
        fixed.to_owned()
    }
}
