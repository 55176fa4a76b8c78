use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    action::Action,
    bounded::{BoundedInt, INT_MAX},
    refusal::ensure,
};

use crate::{
    Mud,
    activity::{
        gear,
        shop::{self, Ware},
    },
    battle::Move,
    catalog::Slot,
    decision::Decision,
    edition::Edition,
    fight::FightKind,
    player::{appetite, consumable, vitals},
    refusal::Refusal,
    view::{battle::BattleState, player::PlayerView},
    vocabulary::id::StackId,
};

/// One if absent.
type Quantity = Option<BoundedInt<1, INT_MAX>>;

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
        target_slot: BoundedInt<0, 9999>,
    },
    Shop {},
    Buy {
        item_id: String,
        quantity: Option<BoundedInt<1, 999>>,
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
    const IS_ABOUT_CALLER_ALONE: bool = true;
    type Game = Mud;
    type Reply = InventoryReply;

    fn decide(&self, decision: &mut Decision<'_>) -> Result<InventoryReply, Refusal> {
        let (catalog, now) = (decision.catalog, decision.context.now);
        let (mut stock, mut battle) = (None, None);
        match *self {
            Self::Use { inventory_id, quantity } => {
                let food_points = food_points(inventory_id, decision);
                battle = consume(inventory_id, one_if_absent(quantity), decision)?;
                if let Some(points) = food_points {
                    appetite::eat(&mut decision.character()?.profile, points, one_if_absent(quantity), now)?;
                }
            }
            Self::Drop { inventory_id, quantity } => {
                decision.character()?.inventory.take(inventory_id, one_if_absent(quantity))?
            }
            Self::Sell { inventory_id, quantity } => {
                shop::sell(
                    decision.character_outside_fight()?,
                    inventory_id,
                    one_if_absent(quantity),
                    catalog,
                )?;
            }
            Self::Equip { inventory_id, slot } => {
                let dice = &mut decision.id_dice();
                gear::equip(decision.character_outside_fight()?, inventory_id, slot, catalog, now, dice)?;
            }
            Self::Unequip { slot } => gear::unequip(decision.character_outside_fight()?, slot, catalog)?,
            Self::Move { inventory_id, target_slot } => {
                decision.character()?.inventory.move_stack(inventory_id, target_slot.get())?;
            }
            Self::Shop {} => stock = Some(shop::browse(decision.character_outside_fight()?, catalog)?),
            Self::Buy { ref item_id, quantity } => {
                let dice = &mut decision.id_dice();
                let buyer = decision.character_outside_fight()?;
                shop::buy(buyer, item_id, one_if_absent(quantity), catalog, now, dice)?;
            }
        }
        Ok(InventoryReply { player: decision.player_view()?, stock, battle })
    }
}

fn one_if_absent<const MAX: i64>(quantity: Option<BoundedInt<1, MAX>>) -> i64 {
    quantity.map_or(1, BoundedInt::get)
}

/// The stamina in one piece of the stack, if it is food.
fn food_points(stack: StackId, decision: &Decision<'_>) -> Option<i64> {
    let item = decision.player().ok()?.inventory.item_in(stack, decision.catalog).ok()?;
    item.food_points().filter(|_| decision.stored.edition >= Edition::Bounded)
}

/// Returns the battle, if this was a move in one.
fn consume(
    stack: StackId,
    quantity: i64,
    decision: &mut Decision<'_>,
) -> Result<Option<BattleState>, Refusal> {
    let (catalog, now) = (decision.catalog, decision.context.now);
    ensure(quantity == 1 || decision.live_fight().is_none(), Refusal::OneAtATime)?;
    match decision.live_fight() {
        Some(FightKind::Duel(_)) => Err(Refusal::InFight),
        Some(FightKind::Battle(_)) => {
            decision.battle_move(Move::Item(stack))?;
            decision.battle_state().map(Some)
        }
        Some(FightKind::Skirmish(_)) | None => {
            let player = decision.character()?;
            let (_, effect) = player.inventory.take_consumable(stack, quantity, catalog)?;
            let healing = consumable::apply(player, effect, quantity, catalog, now);
            vitals::heal(player, healing, catalog);
            Ok(None)
        }
    }
}
