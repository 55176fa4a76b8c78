//! One command type for each function: its body, what it needs loaded, its decision and its reply.

pub mod attack;
pub mod battle;
pub mod cast_spell;
pub mod character;
pub mod chat;
pub mod consume_stamina;
pub mod duel;
pub mod duel_action;
pub mod inventory;
pub mod skirmish;
pub mod travel;

use madang_core::action::{Actions, Visitor};

use crate::Mud;

impl Actions for Mud {
    fn visit_all(visitor: &mut impl Visitor<Self>) {
        visitor.visit::<attack::Attack>();
        visitor.visit::<cast_spell::CastSpell>();
        visitor.visit::<consume_stamina::ConsumeStamina>();
        visitor.visit::<duel_action::DuelMove>();
        visitor.visit::<character::CharacterCommand>();
        visitor.visit::<travel::Travel>();
        visitor.visit::<battle::BattleCommand>();
        visitor.visit::<inventory::InventoryCommand>();
        visitor.visit::<duel::DuelCommand>();
        visitor.visit::<chat::ChatCommand>();
        visitor.visit::<skirmish::SkirmishCommand>();
    }
}
