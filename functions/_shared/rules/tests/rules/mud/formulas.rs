//! The corners of the formulas that the recorded vectors leave out.

use madang_rules::mud::{
    catalog::{Item, Rarity},
    combat::spoils::experience_for,
    player::{faith::KarmaRank, injury::recoverable_hp, proficiency::Rank},
    vocabulary::injury::Severity,
};
use serde_json::json;
use strum::VariantArray;

use super::content::parsed;

#[test]
fn proficiency_gains_fall_with_rank_and_with_easier_prey() {
    for (proficiency, gains) in [
        (19, [3, 2, 2, 1, 1, 0]),
        (20, [3, 2, 2, 1, 1, 0]),
        (40, [2, 2, 2, 1, 1, 0]),
        (60, [2, 1, 1, 1, 1, 0]),
        (99, [1, 1, 1, 1, 1, 0]),
        (100, [0; 6]),
    ] {
        assert_eq!([6, 5, 1, 0, -5, -6].map(|diff| Rank::of(proficiency).gain(diff)), gains, "{proficiency}");
    }
}

#[test]
fn experience_halves_from_five_levels_below() {
    assert_eq!([-6, -5, -4, 0, 1].map(|diff| experience_for(25, diff)), [13, 13, 25, 25, 28]);
}

#[test]
fn the_injury_cap_is_exact() {
    assert_eq!(recoverable_hp(100, [Severity::Critical; 2]), 20);
}

#[test]
fn karma_ranks_begin_at_their_lower_bounds() {
    use KarmaRank::*;
    let ranks = [Abyssal, Evil, Wicked, Neutral, Virtuous, Holy, Saintly];
    assert_eq!([-100, -79, -49, -19, 20, 50, 80].map(KarmaRank::of), ranks);
    assert_eq!([-80, -50, -20, 19, 49, 79, 100].map(KarmaRank::of), ranks);
}

#[test]
fn rarity_multiplies_both_prices() {
    let prices = |rarity: &Rarity| {
        let item: Item = parsed(json!({
            "id": "pill", "nameKo": "환약", "type": "consumable", "rarity": rarity, "weight": 0, "value": 3, "sellPrice": 1,
        }));
        (item.price().unwrap(), item.resale())
    };
    let (asked, paid): (Vec<_>, Vec<_>) = Rarity::VARIANTS.iter().map(prices).unzip();
    assert_eq!(asked, [1, 3, 6, 12, 24, 45, 90, 180, 360, 750, 1500, 3000, 7500]);
    assert_eq!(paid, [0, 1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500]);
}
