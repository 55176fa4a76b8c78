//! Why the game said no.

use madang_core::time::{Millis, SECOND_MS};

use crate::refusal::Refusal;

/// Rounded up, so that it is never too short.
fn length_of(wait_ms: i64) -> String {
    match (wait_ms + SECOND_MS - 1) / SECOND_MS {
        seconds @ ..=90 => format!("{seconds}초"),
        seconds => format!("{}분", (seconds + 59) / 60),
    }
}

impl madang_core::refusal::Refusal for Refusal {
    fn code(&self) -> &'static str {
        self.into()
    }

    fn until(&self) -> Option<Millis> {
        match *self {
            Self::TooFull { until } => until,
            Self::ChallengeTooSoon { until, .. } => Some(until),
            _ => None,
        }
    }

    fn message(&self) -> String {
        use Refusal::*;
        let fixed = match self {
            LevelTooLow { level } => return format!("레벨 {level} 이상이어야 합니다"),
            ChallengeTooSoon { wait_ms, .. } => {
                return format!("{} 뒤에 다시 결투를 신청할 수 있습니다", length_of(*wait_ms));
            }

            NoProfile => "계정 정보를 찾을 수 없습니다",
            NoCharacter => "캐릭터를 먼저 만들어주세요",
            CharacterExists => "이미 캐릭터가 있습니다",
            InvalidName => "이름은 공백 없이 1~12자여야 합니다",
            NameTaken => "이미 사용 중인 이름입니다",
            InvalidBodyType => "종족에 맞지 않는 체형입니다",
            InvalidStats => "능력치 배분이 올바르지 않습니다",
            NotEnoughStamina => "피로도가 부족합니다",
            NotEnoughMp => "MP가 부족합니다!",
            NotEnoughMana => "마나가 부족합니다",
            NotEnoughGold => "골드가 부족합니다",
            RequirementsNotMet => "조건을 아직 갖추지 못했습니다",
            InFight => "전투 중에는 할 수 없습니다",

            UnknownMap => "존재하지 않는 지역입니다",
            NotConnected => "여기서는 갈 수 없는 지역입니다",
            UnknownMonster => "존재하지 않는 몬스터입니다",
            MonsterNotHere => "이 지역에 없는 몬스터입니다",
            MonsterNotOut => "지금은 나타나지 않는 몬스터입니다",

            NotInBattle => "전투 중이 아닙니다",
            NotInSkirmish => "난전 중이 아닙니다",
            UnknownSkill => "존재하지 않는 기술입니다",
            PassiveSkill => "저절로 발동하는 기술입니다",
            UnknownSpell => "존재하지 않는 주문입니다",
            WrongWeapon => "지금 무기로는 할 수 없는 공격입니다",
            OnCooldown => "아직 재사용 대기 중입니다",
            Silenced => "침묵 상태에서는 주문을 쓸 수 없습니다",
            DailyLimit => "오늘은 더 쓸 수 없는 주문입니다",
            InvalidTarget => "이 상대에게는 통하지 않습니다",
            NoTarget => "사정거리 안에 대상이 없습니다",
            TargetRequired => "겨눌 위치를 정해주세요",
            AlreadyActive => "효과가 아직 남아 있습니다",
            CannotFlee => "지금은 도망칠 수 없습니다",

            UnknownItem => "존재하지 않는 아이템입니다",
            ItemNotOwned => "가지고 있지 않은 아이템입니다",
            NotEnoughItems => "수량이 부족합니다",
            ItemEquipped => "장착을 먼저 해제하세요",
            NotConsumable => "사용할 수 없는 아이템입니다",
            OneAtATime => "전투 중에는 하나씩만 사용할 수 있습니다",
            NotEquipment => "장착할 수 없는 아이템입니다",
            WrongSlot => "그 부위에는 장착할 수 없습니다",
            SlotEmpty => "장착한 아이템이 없습니다",
            OffHandOccupied => "보조 장비를 먼저 해제하세요",
            TwoHandedEquipped => "양손 무기 장착 중",
            TooHeavy => "너무 무거워서 더 들 수 없습니다",
            BagFull => "가방이 가득 찼습니다",
            TooFull { until: None } => "한 번에 그렇게 많이 먹을 수 없습니다",
            TooFull { .. } => "배가 불러서 지금은 먹을 수 없습니다",
            NoShop => "상점은 안전 지역에만 있습니다",
            NotForSale => "상점에서 팔지 않는 아이템입니다",
            PurseFull => "골드를 더 가질 수 없습니다",

            UnknownInjury => "그런 부상은 없습니다",
            NoHealer => "이 지역에는 치료사가 없습니다",
            MethodTooWeak => "그 방법으로는 치료할 수 없는 부상입니다",
            UnknownReligion => "존재하지 않는 종교입니다",
            NoReligion => "믿는 종교가 없습니다",
            AlreadyFollower => "이미 믿고 있는 종교입니다",
            NotAtAltar => "제단이 있는 곳으로 가야 합니다",
            OfferingRefused => "신이 받지 않는 공물입니다",
            PietyFull => "신앙심이 이미 가득합니다",

            UnknownPlayer => "그런 플레이어를 찾을 수 없습니다",
            AmbiguousName => "같은 이름의 플레이어가 여럿입니다",
            NotYourself => "자기 자신에게는 할 수 없습니다",
            InvalidMessage => "메시지는 한 줄로 1~200자여야 합니다",
            UnknownCommand => "알 수 없는 명령어입니다. 귓속말은 /w 이름 내용, 답장은 /r 내용",
            NoCrystal => "통신용 크리스탈이 필요합니다",
            CrystalTooWeak => "고급 크리스탈 이상이 필요합니다",
            NoWhisperToAnswer => "답장할 귓속말이 없습니다",
            DifferentMap => "상대가 같은 지역에 없습니다",
            OpponentBusy => "상대가 전투 중입니다",
            OpponentTired => "상대의 피로도가 부족합니다",
            AlreadyChallenging => "이미 신청한 결투가 있습니다",
            NoChallenge => "결투 신청이 없거나 만료되었습니다",
            NotInDuel => "결투 중이 아닙니다",
            NotYourTurn => "당신의 차례가 아닙니다",
        };
        fixed.to_owned()
    }
}
