//! How much stamina food can give. Gold buys food and stamina earns gold, so only time can bound that loop.

use madang_core::time::{Iso, MINUTE_MS, Millis};

use super::profile::Profile;
use crate::refusal::Refusal;

/// The points of stamina that a stomach holds.
pub const CAPACITY: i64 = 100;
pub const DIGESTION_MS_A_POINT: i64 = 2 * MINUTE_MS;

/// Takes in `pieces` of a food that gives `points` each. One piece always fits an empty stomach.
pub fn eat(profile: &mut Profile, points: i64, pieces: i64, now: Millis) -> Result<(), Refusal> {
    let empty_at = profile.fed_until.map_or(now, |Iso(at)| at.max(now));
    let meal = points * pieces;
    let spare_room = match CAPACITY - meal {
        ..0 if pieces > 1 => return Err(Refusal::TooFull { until: None }),
        spare_room => spare_room.max(0),
    };
    let fits_at = empty_at + -spare_room * DIGESTION_MS_A_POINT;
    if fits_at > now {
        return Err(Refusal::TooFull { until: Some(fits_at) });
    }
    profile.fed_until = Some(Iso(empty_at + meal * DIGESTION_MS_A_POINT));
    Ok(())
}
