//! Two players taking turns, on base stats and a separate pool of HP.

pub mod challenge;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use madang_core::{
    dice::Dice,
    id::PlayerId,
    rating::{RatingChange, Stakes},
    refusal::ensure,
    time::{Millis, SECOND_MS},
};

use crate::{
    catalog::Catalog,
    combat::{
        damage::{BASIC_ATTACK, Magic, Physical},
        log::Log,
    },
    player::{Player, proficiency::Proficiencies},
    refusal::Refusal,
    vocabulary::{
        attack_type::{AttackType, Weapon},
        numbers::floor,
        sky::Sky,
        stats::{self, Stats},
    },
};

pub const STAMINA: i64 = 10;
const TURN_MS: i64 = 60 * SECOND_MS;

/// A player as they were when the duel began.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Duelist {
    pub id: PlayerId,
    pub name: String,
    pub level: i64,
    pub karma: i64,
    pub stats: Stats,
    pub proficiencies: Proficiencies,
    pub hp: i64,
    pub last_attack: Option<AttackType>,
}

impl Duelist {
    pub fn of(player: &Player) -> Self {
        let (stats, level) = (player.base_stats(), player.profile.level);
        Self {
            id: player.id,
            name: player.name().to_owned(),
            level,
            karma: player.profile.karma,
            stats,
            proficiencies: player.proficiencies.clone(),
            hp: stats::max_hp(stats.con, level, 0),
            last_attack: None,
        }
    }

    /// The damage, and whether it was critical.
    pub fn strike(
        &self,
        attack_type: AttackType,
        target: &Stats,
        sky: Sky,
        catalog: &Catalog,
        dice: &mut dyn Dice,
    ) -> (i64, bool) {
        let (base, rank, own) = (BASIC_ATTACK, self.proficiencies.rank(attack_type), self.stats);
        let (raw, secondary) = match attack_type {
            AttackType::Weapon(weapon) => {
                let (stat, defense) = (own[catalog.stat_of(weapon)], stats::defense(target.con, 0) as f64);
                let blow =
                    Physical { base, stat, gear_attack: 0, rank, resistance: 1.0, defense, penetration: 0.0 };
                (blow.raw(dice), own.dex)
            }
            AttackType::Element(element) => {
                let (int, karma, magic_defense) = (own.int, self.karma, (target.wis as f64 * 0.3).floor());
                let bolt = Magic {
                    base,
                    int,
                    gear_magic: 0,
                    rank,
                    element,
                    target_element: None,
                    sky,
                    karma,
                    magic_defense,
                };
                (bolt.raw(dice), own.int)
            }
        };
        let critical = dice.percent(stats::crit_chance(own.lck, secondary, 0.0));
        (if critical { floor(raw as f64 * stats::crit_multiplier(own.lck)) } else { raw }, critical)
    }
}

pub fn allows(attack_type: AttackType) -> bool {
    attack_type != Weapon::Shield.into()
}

pub fn flee_chance(own_dex: i64, other_dex: i64) -> f64 {
    (0.3 + (own_dex - other_dex) as f64 * 0.02).clamp(0.1, 0.8)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Corner {
    Challenger,
    Target,
}

impl Corner {
    pub fn other(self) -> Self {
        if self == Self::Challenger { Self::Target } else { Self::Challenger }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "DuelEndReason")]
pub enum Reason {
    Knockout,
    Flee,
    Disconnect,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Corner,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    Began {
        first: Corner,
    },
    Attacked {
        by: Corner,
        #[serde(rename = "art")]
        attack_type: AttackType,
        damage: i64,
        critical: bool,
    },
    Fled {
        by: Corner,
    },
    FailedToFlee {
        by: Corner,
    },
    Ended(Ending),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    duelists: [Duelist; 2],
    pub to_move: Corner,
    pub turn: i64,
    pub started_at: Millis,
    pub deadline: Millis,
    pub log: Log<Line>,
    pub ending: Option<Ending>,
    /// Absent from one that began before duels were rated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stakes: Option<Stakes>,
}

impl Duel {
    pub fn start(challenger: &Player, target: &Player, now: Millis, dice: &mut dyn Dice) -> Self {
        let duelists = [Duelist::of(challenger), Duelist::of(target)];
        let lead = duelists[0].stats.dex - duelists[1].stats.dex;
        let first =
            if lead > 0 || (lead == 0 && dice.chance(0.5)) { Corner::Challenger } else { Corner::Target };
        let mut log = Log::default();
        log.push(1, now, Line::Began { first });
        Self {
            duelists,
            to_move: first,
            turn: 1,
            started_at: now,
            deadline: now + TURN_MS,
            log,
            ending: None,
            stakes: None,
        }
    }

    pub fn duelist(&self, corner: Corner) -> &Duelist {
        let [challenger, target] = &self.duelists;
        match corner {
            Corner::Challenger => challenger,
            Corner::Target => target,
        }
    }

    fn duelist_mut(&mut self, corner: Corner) -> &mut Duelist {
        let [challenger, target] = &mut self.duelists;
        match corner {
            Corner::Challenger => challenger,
            Corner::Target => target,
        }
    }

    pub fn players(&self) -> [PlayerId; 2] {
        self.duelists.each_ref().map(|duelist| duelist.id)
    }

    pub fn due_at(&self) -> Option<Millis> {
        self.ending.is_none().then_some(self.deadline)
    }

    fn on_turn(&self, player: PlayerId) -> Result<Corner, Refusal> {
        ensure(self.ending.is_none(), Refusal::NotInDuel)?;
        ensure(self.duelist(self.to_move).id == player, Refusal::NotYourTurn)?;
        Ok(self.to_move)
    }

    pub fn attack(
        &mut self,
        player: PlayerId,
        attack_type: AttackType,
        sky: Sky,
        catalog: &Catalog,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> Result<Line, Refusal> {
        let by = self.on_turn(player)?;
        ensure(allows(attack_type), Refusal::WrongWeapon)?;
        let (damage, critical) =
            self.duelist(by).strike(attack_type, &self.duelist(by.other()).stats, sky, catalog, dice);
        self.duelist_mut(by).last_attack = Some(attack_type);
        let target = self.duelist_mut(by.other());
        target.hp = (target.hp - damage).max(0);
        let ending = (target.hp == 0).then_some(Ending { winner: by, reason: Reason::Knockout });
        Ok(self.close_turn(Line::Attacked { by, attack_type, damage, critical }, ending, now))
    }

    pub fn flee(&mut self, player: PlayerId, now: Millis, dice: &mut dyn Dice) -> Result<Line, Refusal> {
        let by = self.on_turn(player)?;
        Ok(if dice.chance(flee_chance(self.duelist(by).stats.dex, self.duelist(by.other()).stats.dex)) {
            self.close_turn(Line::Fled { by }, Some(Ending { winner: by.other(), reason: Reason::Flee }), now)
        } else {
            self.close_turn(Line::FailedToFlee { by }, None, now)
        })
    }

    pub fn time_out(&mut self) {
        self.end(Ending { winner: self.to_move.other(), reason: Reason::Disconnect }, self.deadline);
    }

    /// For a player whose account is gone or banned.
    pub fn forfeit(&mut self, loser: PlayerId, now: Millis) {
        let is_challenger = self.duelist(Corner::Challenger).id == loser;
        let winner = if is_challenger { Corner::Target } else { Corner::Challenger };
        self.end(Ending { winner, reason: Reason::Disconnect }, now);
    }

    /// Tells a forfeit from a timeout, which share their `Reason` because the existing client knows no other.
    pub fn ended_before_its_deadline(&self) -> bool {
        self.ending.is_some() && self.log.entries().last().is_some_and(|end| end.at < self.deadline)
    }

    /// After a knockout: who learns which attack type, from an opponent how many levels above.
    pub fn lessons(&self) -> Vec<(PlayerId, AttackType, i64)> {
        let knockout = self.ending.is_some_and(|ending| ending.reason == Reason::Knockout);
        let lesson = |corner: Corner| {
            let (own, other) = (self.duelist(corner), self.duelist(corner.other()));
            Some((own.id, own.last_attack.filter(|_| knockout)?, other.level - own.level))
        };
        [Corner::Challenger, Corner::Target].into_iter().filter_map(lesson).collect()
    }

    /// Empty until the end, and for an empty win: one with no knockout, in which either never attacked.
    pub fn rating_changes(&self) -> BTreeMap<PlayerId, RatingChange> {
        let is_contested = self.duelists.iter().all(|duelist| duelist.last_attack.is_some())
            || self.ending.is_some_and(|ending| ending.reason == Reason::Knockout);
        match self.stakes.as_ref().zip(self.ending).filter(|_| is_contested) {
            Some((stakes, Ending { winner, .. })) => {
                stakes.settle(&[(self.duelist(winner).id, 1), (self.duelist(winner.other()).id, 2)])
            }
            None => BTreeMap::new(),
        }
    }

    fn close_turn(&mut self, line: Line, ending: Option<Ending>, now: Millis) -> Line {
        self.log.trim();
        self.log.push(self.turn, now, line);
        match ending {
            Some(ending) => self.end(ending, now),
            None => {
                self.to_move = self.to_move.other();
                self.turn += 1;
                self.deadline = now + TURN_MS;
            }
        }
        line
    }

    fn end(&mut self, ending: Ending, at: Millis) {
        self.ending = Some(ending);
        self.log.push(self.turn, at, Line::Ended(ending));
    }
}
