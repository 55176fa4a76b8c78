//! From lists of words to the two maps that a Worker reads. Only a build and the tools run this.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use fst::Map;

use super::{
    Followers, Tier, WordStatus,
    layout::{self, Marks, Section, length_class},
};
use crate::{
    hangul::{End, Initials, Syllable, Word},
    settings::Final,
};

/// With fewer familiar words than this, a syllable needs its rare ones.
const ENOUGH_FAMILIAR: usize = 5;
/// An opener leaves the next player at least this many words.
const OPENER_FOLLOWERS: usize = 100;
/// Enough that no game uses them up; few enough to scan in a request.
const OPENERS_PER_LENGTH: usize = 1000;
/// Of each last syllable and length. The words that are not volunteered are there only to tell a dead end.
const LEAST_REVERSED: usize = 20;
/// Initials are drawn only if this many common words have them, whichever finals a room bans.
const COMMON_FOR_INITIALS: usize = 30;

/// What the server never says of its own accord.
#[derive(Debug, Clone, Default)]
pub struct Withheld {
    pub words: BTreeSet<Word>,
    /// Any word that holds one of these.
    pub stems: BTreeSet<Vec<Syllable>>,
}

#[derive(Debug, Clone, Default)]
pub struct Lists {
    pub words: BTreeMap<Word, WordStatus>,
    pub withheld: Withheld,
    pub for_beginners: BTreeSet<Word>,
    /// Those that came in bulk. The rare among them are never volunteered, however useful.
    pub imported: BTreeSet<Word>,
}

#[derive(Debug)]
pub struct Maps {
    pub words: Vec<u8>,
    pub index: Vec<u8>,
}

type Marked<'a> = (&'a Word, Marks);
type Index = Vec<(Vec<u8>, u64)>;

pub fn compile(lists: &Lists) -> Result<Maps, fst::Error> {
    let stems: HashSet<Vec<u8>> =
        lists.withheld.stems.iter().map(|stem| stem.iter().flat_map(|it| it.key()).collect()).collect();
    let censuses = [End::Front, End::Back].map(|end| Census::of(&lists.words, end));
    let present = lists.words.iter().filter(|(_, status)| **status != WordStatus::Absent);
    let mark = |word: &Word, status: WordStatus| {
        let is_needed = status.tier().is_some_and(|tier| {
            tier < Tier::Rare || (!lists.imported.contains(word) && censuses.iter().any(|it| it.needs(word)))
        });
        let is_withheld = || {
            lists.withheld.words.contains(word) || layout::parts(&word.key()).any(|part| stems.contains(part))
        };
        Marks {
            status,
            is_volunteered: is_needed && !is_withheld(),
            is_for_beginners: lists.for_beginners.contains(word),
        }
    };
    let marked: Vec<Marked<'_>> = present.map(|(word, &status)| (word, mark(word, status))).collect();
    let words = Map::from_iter(marked.iter().map(|(word, marks)| (word.key(), marks.code())))?;

    let (listed, prohibited): (Vec<_>, Vec<_>) =
        marked.into_iter().partition(|(_, marks)| marks.status.tier().is_some());
    let mut index = Index::new();
    for census in &censuses {
        add_openers(&listed, census, &mut index);
        add_followers(&listed, census.end, &mut index);
    }
    add_reversed(&listed, &mut index);
    add_initials(&listed, &mut index);
    // A live edit may let humans play a prohibited word, and it is then still withheld.
    let never_said = lists.withheld.words.iter().chain(prohibited.into_iter().map(|(word, _)| word));
    index.extend(never_said.map(|word| (Section::WithheldWords.key(&word.key()), 0)));
    index.extend(stems.iter().map(|stem| (Section::WithheldStems.key(stem), 0)));
    index.sort_unstable();
    index.dedup();
    Ok(Maps { words: words.into_fst().into_inner(), index: Map::from_iter(index)?.into_fst().into_inner() })
}

/// How many words have each syllable at one end.
struct Census {
    end: End,
    listed: BTreeMap<Syllable, usize>,
    familiar: BTreeMap<Syllable, usize>,
}

impl Census {
    fn of(words: &BTreeMap<Word, WordStatus>, end: End) -> Self {
        let mut census = Self { end, listed: BTreeMap::new(), familiar: BTreeMap::new() };
        for (word, tier) in words.iter().filter_map(|(word, status)| Some((word, status.tier()?))) {
            *census.listed.entry(word.at(end)).or_default() += 1;
            *census.familiar.entry(word.at(end)).or_default() += usize::from(tier < Tier::Rare);
        }
        census
    }

    /// Whether a good player would know this rare word: as a way out of a hard syllable, or as a dead end.
    fn needs(&self, word: &Word) -> bool {
        self.familiar.get(&word.at(self.end)).is_none_or(|&count| count < ENOUGH_FAMILIAR)
            || self.followers_of(word) == 0
    }

    fn followers_of(&self, word: &Word) -> usize {
        self.listed.get(&word.at(self.end.other())).copied().unwrap_or(0)
    }
}

/// Games of the first edition replay by this very choice, so it takes no notice of what is withheld.
fn add_openers(listed: &[Marked<'_>], census: &Census, index: &mut Index) {
    // A tiny dictionary has no syllable with so many.
    let enough = OPENER_FOLLOWERS.min(census.listed.values().copied().max().unwrap_or(0));
    for length in [2, 3] {
        let common = listed.iter().filter(|(_, marks)| marks.status.tier() == Some(Tier::Common));
        let fit: Vec<_> = common
            .filter(|(word, _)| word.length() == length && census.followers_of(word) >= enough)
            .collect();
        let openers = fit.iter().step_by(fit.len().div_ceil(OPENERS_PER_LENGTH).max(1));
        index.extend(
            openers.map(|(word, marks)| (Section::Openers(census.end).key(&word.key()), marks.code())),
        );
    }
}

fn add_followers(listed: &[Marked<'_>], end: End, index: &mut Index) {
    let mut counts = BTreeMap::<Syllable, Followers>::new();
    for &(word, marks) in listed.iter().filter(|(_, marks)| marks.is_volunteered) {
        counts.entry(word.at(end)).or_default().add(word, marks);
    }
    index.extend(
        counts
            .into_iter()
            .map(|(syllable, count)| (Section::Followers(end).key(&syllable.key()), count.code())),
    );
}

fn add_reversed(listed: &[Marked<'_>], index: &mut Index) {
    let mut counts = BTreeMap::<(Syllable, usize), usize>::new();
    let (volunteered, others): (Vec<&Marked<'_>>, Vec<_>) =
        listed.iter().partition(|(_, marks)| marks.is_volunteered);
    for &(word, marks) in volunteered.into_iter().chain(others) {
        let count = counts.entry((word.last(), length_class(word.length()))).or_default();
        if marks.is_volunteered || *count < LEAST_REVERSED {
            *count += 1;
            index.push((Section::Reversed.key(&word.clone().reversed().key()), marks.code()));
        }
    }
}

fn add_initials(listed: &[Marked<'_>], index: &mut Index) {
    let mut groups = BTreeMap::<Initials, Vec<Marked<'_>>>::new();
    // A rare word is volunteered as a dead end or a way out of one, and initials have neither.
    let familiar = listed.iter().filter(|(_, marks)| marks.status.tier() != Some(Tier::Rare));
    for &(word, marks) in familiar.filter(|(_, marks)| marks.is_volunteered) {
        if let Some(initials) = Initials::of(word) {
            groups.entry(initials).or_default().push((word, marks));
        }
    }
    let common_in = |group: &Vec<Marked<'_>>| {
        group
            .iter()
            .filter(|(word, marks)| marks.status.tier() == Some(Tier::Common) && !Final::could_ban(word))
            .count()
    };
    let enough = COMMON_FOR_INITIALS.min(groups.values().map(common_in).max().unwrap_or(0));
    for (initials, group) in groups.iter().filter(|(_, group)| common_in(group) >= enough) {
        index.push((Section::DrawableInitials.key(&initials.key()), 0));
        let key = |word: &Word| Section::ByInitials.key(&[&initials.key()[..], &word.key()].concat());
        index.extend(group.iter().map(|(word, marks)| (key(word), marks.code())));
    }
}
