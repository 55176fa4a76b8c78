//! Two players taking turns, on base stats and a separate pool of HP.

pub mod view;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    battle::log::Log,
    catalog::Catalog,
    dice::Dice,
    figure::floor,
    id::PlayerId,
    mud::{
        damage::{BASIC_ATTACK, Magic, Physical},
        player::Player,
        proficiency::{Art, Proficiencies, Weapon},
        sky::Sky,
        stats::{self, Stats},
    },
    refusal::{Refusal, ensure},
    time::{Millis, SECOND_MS},
};

pub const STAMINA: i64 = 10;
const TURN_MS: i64 = 60 * SECOND_MS;
const CHALLENGE_MS: i64 = 30 * SECOND_MS;

/// The client's `DuelRequest`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "DuelRequest")]
pub struct Challenge {
    pub challenger_id: PlayerId,
    pub challenger_name: String,
    pub target_id: PlayerId,
    pub target_name: String,
    pub map_id: String,
    pub requested_at: Millis,
    pub expires_at: Millis,
}

impl Challenge {
    pub fn new(challenger: &Player, target: &Player, now: Millis) -> Self {
        Self {
            challenger_id: challenger.id,
            challenger_name: challenger.name().to_owned(),
            target_id: target.id,
            target_name: target.name().to_owned(),
            map_id: challenger.profile.current_map_id.clone(),
            requested_at: now,
            expires_at: now + CHALLENGE_MS,
        }
    }

    pub fn parties(&self) -> [PlayerId; 2] {
        [self.challenger_id, self.target_id]
    }
}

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
    pub last_attack: Option<Art>,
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
        art: Art,
        target: &Stats,
        sky: Sky,
        catalog: &Catalog,
        dice: &mut dyn Dice,
    ) -> (i64, bool) {
        let (base, rank, own) = (BASIC_ATTACK, self.proficiencies.rank(art), self.stats);
        let (raw, secondary) = match art {
            Art::Weapon(weapon) => {
                let (stat, defense) = (own[catalog.stat_of(weapon)], stats::defense(target.con, 0) as f64);
                let blow =
                    Physical { base, stat, gear_attack: 0, rank, resistance: 1.0, defense, penetration: 0.0 };
                (blow.raw(dice), own.dex)
            }
            Art::Element(element) => {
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
    Began { first: Corner },
    Attacked { by: Corner, art: Art, damage: i64, critical: bool },
    Fled { by: Corner },
    FailedToFlee { by: Corner },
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
        }
    }

    pub fn duelist(&self, corner: Corner) -> &Duelist {
        &self.duelists[corner as usize]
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
        art: Art,
        sky: Sky,
        catalog: &Catalog,
        now: Millis,
        dice: &mut dyn Dice,
    ) -> Result<Line, Refusal> {
        let by = self.on_turn(player)?;
        ensure(art != Weapon::Shield.into(), Refusal::WrongWeapon)?;
        let (damage, critical) =
            self.duelist(by).strike(art, &self.duelist(by.other()).stats, sky, catalog, dice);
        self.duelists[by as usize].last_attack = Some(art);
        let target = &mut self.duelists[by.other() as usize];
        target.hp = (target.hp - damage).max(0);
        let ending = (target.hp == 0).then_some(Ending { winner: by, reason: Reason::Knockout });
        Ok(self.close_turn(Line::Attacked { by, art, damage, critical }, ending, now))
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

    /// After a knockout: who learns which art, from an opponent how many levels above.
    pub fn lessons(&self) -> Vec<(PlayerId, Art, i64)> {
        let knockout = self.ending.is_some_and(|ending| ending.reason == Reason::Knockout);
        let lesson = |corner: Corner| {
            let (own, other) = (self.duelist(corner), self.duelist(corner.other()));
            Some((own.id, own.last_attack.filter(|_| knockout)?, other.level - own.level))
        };
        [Corner::Challenger, Corner::Target].into_iter().filter_map(lesson).collect()
    }

    fn close_turn(&mut self, line: Line, ending: Option<Ending>, now: Millis) -> Line {
        self.log.trim();
        self.log.push(self.turn, now, line);
        match ending {
            Some(ending) => self.end(ending, now),
            None => {
                (self.to_move, self.turn, self.deadline) =
                    (self.to_move.other(), self.turn + 1, now + TURN_MS)
            }
        }
        line
    }

    fn end(&mut self, ending: Ending, at: Millis) {
        self.ending = Some(ending);
        self.log.push(self.turn, at, Line::Ended(ending));
    }
}
