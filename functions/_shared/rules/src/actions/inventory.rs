use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Action;
use crate::{
    battle::{Move, view::BattleState},
    catalog::Slot,
    figure::{INT_MAX, Whole},
    id::StackId,
    mud::{shop::Ware, view::PlayerView},
    play::{Context, Turn},
    refusal::{Refusal, ensure},
    scene::FightKind,
};

/// One if absent.
type Quantity = Option<Whole<1, INT_MAX>>;

/// The bag, gear and the shop.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(tag = "action")]
pub enum InventoryCommand {
    /// In a battle this is the round's action.
    Use {
        inventory_id: StackId,
        quantity: Quantity,
    },
    Drop {
        inventory_id: StackId,
        quantity: Quantity,
    },
    Sell {
        inventory_id: StackId,
        quantity: Quantity,
    },
    Equip {
        inventory_id: StackId,
        slot: Option<Slot>,
    },
    Unequip {
        slot: Slot,
    },
    /// `targetSlot` is a place in the bag's grid.
    Move {
        inventory_id: StackId,
        target_slot: Whole<0, 9999>,
    },
    Shop {},
    Buy {
        item_id: String,
        quantity: Option<Whole<1, 999>>,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct InventoryReply {
    pub player: PlayerView,
    /// From `shop`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<Vec<Ware>>,
    /// From `use` in a battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battle: Option<BattleState>,
}

impl Action for InventoryCommand {
    const FUNCTION: &'static str = "inventory";
    const HAS_ACTIONS: bool = true;
    type Reply = InventoryReply;

    fn decide(&self, turn: &mut Turn<'_>) -> Result<InventoryReply, Refusal> {
        let Context { catalog, now, .. } = turn.context;
        let count = |quantity: Quantity| quantity.unwrap_or_default().get();
        let (mut stock, mut battle) = (None, None);
        match *self {
            Self::Use { inventory_id, quantity } => battle = consume(inventory_id, count(quantity), turn)?,
            Self::Drop { inventory_id, quantity } => turn.hero()?.0.take(inventory_id, count(quantity))?,
            Self::Sell { inventory_id, quantity } => {
                turn.hero_at_peace()?.0.sell(inventory_id, count(quantity), catalog)?
            }
            Self::Equip { inventory_id, slot } => {
                let (hero, dice) = turn.hero_at_peace()?;
                hero.equip(inventory_id, slot, catalog, now, dice)?;
            }
            Self::Unequip { slot } => turn.hero_at_peace()?.0.unequip(slot, catalog)?,
            Self::Move { inventory_id, target_slot } => {
                turn.hero()?.0.move_stack(inventory_id, target_slot.get())?
            }
            Self::Shop {} => stock = Some(turn.hero_at_peace()?.0.browse(catalog)?),
            Self::Buy { ref item_id, quantity } => {
                let (hero, dice) = turn.hero_at_peace()?;
                hero.buy(item_id, quantity.unwrap_or_default().get(), catalog, now, dice)?;
            }
        }
        Ok(InventoryReply { player: turn.player_view()?, stock, battle })
    }
}

/// Returns the battle, if this was a move in one.
fn consume(stack: StackId, quantity: i64, turn: &mut Turn<'_>) -> Result<Option<BattleState>, Refusal> {
    let Context { catalog, now, .. } = turn.context;
    ensure(quantity == 1 || turn.live_fight().is_none(), Refusal::OneAtATime)?;
    match turn.live_fight() {
        Some(FightKind::Duel(_)) => Err(Refusal::InFight),
        Some(FightKind::Battle(_)) => {
            turn.battle_move(Move::Item(stack))?;
            turn.battle_state().map(Some)
        }
        Some(FightKind::Skirmish(_)) | None => {
            let (hero, _) = turn.hero()?;
            let (_, effect) = hero.take_consumable(stack, quantity, catalog)?;
            let healing = hero.enjoy(effect, quantity, catalog, now);
            hero.heal(healing, catalog);
            Ok(None)
        }
    }
}
