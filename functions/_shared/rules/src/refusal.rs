//! The game saying no. A refusal costs nothing and changes nothing.

use crate::{
    id::MatchId,
    word::hangul::{Syllable, Word},
};

/// Each variant's name in snake case is its stable `code`.
#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    /// Never sent: what fell due must be stored before this command is decided again.
    SettleFirst,

    NoProfile,
    NoCharacter,
    CharacterExists,
    InvalidName,
    NameTaken,
    InvalidBodyType,
    InvalidStats,
    NotEnoughStamina,
    NotEnoughMp,
    NotEnoughMana,
    NotEnoughGold,
    RequirementsNotMet,
    LevelTooLow {
        level: i64,
    },
    InFight,

    UnknownMap,
    NotConnected,
    UnknownMonster,
    MonsterNotHere,
    MonsterNotOut,

    NotInBattle,
    NotInSkirmish,
    UnknownSkill,
    PassiveSkill,
    UnknownSpell,
    WrongWeapon,
    OnCooldown,
    Silenced,
    DailyLimit,
    InvalidTarget,
    NoTarget,
    TargetRequired,
    CannotFlee,

    UnknownItem,
    ItemNotOwned,
    NotEnoughItems,
    ItemEquipped,
    NotConsumable,
    OneAtATime,
    NotEquipment,
    WrongSlot,
    SlotEmpty,
    OffHandOccupied,
    TwoHandedEquipped,
    TooHeavy,
    NoShop,
    NotForSale,
    PurseFull,

    UnknownInjury,
    NoHealer,
    MethodTooWeak,
    UnknownReligion,
    NoReligion,
    AlreadyFollower,
    NotAtAltar,
    OfferingRefused,
    PietyFull,

    UnknownPlayer,
    AmbiguousName,
    NotYourself,
    InvalidMessage,
    UnknownCommand,
    NoCrystal,
    CrystalTooWeak,
    NoWhisperToAnswer,
    DifferentMap,
    OpponentBusy,
    OpponentTired,
    AlreadyChallenging,
    NoChallenge,
    NotInDuel,
    NotYourTurn,

    RoomNotFound,
    NotMember,
    AlreadyInRoom {
        room: MatchId,
    },
    RoomFull,
    InProgress,
    NotHost,
    TooFew,
    NotReady,
    CannotKick,
    CapacityTooSmall,
    NotPlaying,
    Timeout,
    Format {
        min: usize,
    },
    Duplicate {
        word: Word,
    },
    Chain {
        required: Syllable,
    },
    Prohibited,
    NotInDictionary {
        word: Word,
        suggestion: Option<Word>,
    },
    BannedEnding {
        last: Syllable,
    },
    DeadEnd,
    NotOwned,
    Cooldown,
    LowScore,
    NoEffect,
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        self.into()
    }
}

pub fn ensure(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
