//! The charges that whispers are paid in, and the tier of the crystal that gave them.

use madang_core::{bounded::INT_MAX, refusal::ensure};

use super::profile::Profile;
use crate::{catalog::CrystalTier, refusal::Refusal};

/// The better of the old crystal and the new one counts.
pub fn add_charges(profile: &mut Profile, tier: Option<CrystalTier>, charges: i64) {
    let held = profile.whisper_charges.max(0);
    profile.crystal_tier = profile.crystal_tier.filter(|_| held > 0).max(tier);
    profile.whisper_charges = (held + charges).min(INT_MAX);
}

pub fn spend_charge(profile: &mut Profile, least: CrystalTier) -> Result<(), Refusal> {
    ensure(profile.whisper_charges > 0, Refusal::NoCrystal)?;
    ensure(profile.crystal_tier.unwrap_or(CrystalTier::Basic) >= least, Refusal::CrystalTooWeak)?;
    profile.whisper_charges -= 1;
    if profile.whisper_charges == 0 {
        profile.crystal_tier = None;
    }
    Ok(())
}
