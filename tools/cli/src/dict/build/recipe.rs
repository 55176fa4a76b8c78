//! Which headwords are nouns, and how familiar each is. No source can be taken whole: the lists of usage hold
//! fragments and slips, and libhangul's holds verbs, adverbs, people and North Korean spellings.

use std::collections::BTreeMap;

use madang_rules::word::{
    dictionary::Tier,
    hangul::{Syllable, Word},
};

use super::sources::{Evidence, Sources};

/// The game's own examples of a rare word stay rare, whatever the usage data says.
const RARE_BY_DESIGN: [&str; 4] = ["곤충학", "생화학", "양자역학", "천체물리학"];
/// What makes a verb or an adverb of a Hanja root. Some happen to be nouns too.
const ENDINGS: [&str; 3] = ["다", "히", "스레"];
const PARTICLES: &str = "이에로코도껏고여어서게한인은는의만나든히지";
/// These end a root that needs more, as in 拒絶當하다 and 釋然하다.
const ROOT_ENDINGS: [char; 2] = ['當', '然'];
/// They make a noun of a noun, and none is also a particle or the start of a verb's ending.
const SUFFIXES: &str =
    "적색관실장소점방집권력률율감성법비료값용품회원증표판탕국밥떡빵즙옷병통탑날철형식학사생객층망전";
const DISTRICTS: [char; 4] = ['동', '리', '면', '읍'];

pub fn select(sources: &Sources) -> BTreeMap<Word, Tier> {
    let entries = sources.iter().map(|(text, evidence)| Entry { text, evidence, sources });
    let nouns = entries.filter_map(|entry| Some((Word::new(entry.text)?, entry)));
    nouns.filter(|(word, entry)| entry.is_noun(word)).map(|(word, entry)| (word, entry.tier())).collect()
}

impl Evidence {
    fn is_used(&self) -> bool {
        self.in_noun_list || self.in_name_lists || self.in_tweets
    }

    /// Two independent sources have met it.
    fn is_everyday(&self) -> bool {
        self.in_noun_list && (self.in_print || self.in_tweets)
    }
}

struct Entry<'a> {
    text: &'a str,
    evidence: &'a Evidence,
    sources: &'a Sources,
}

impl Entry<'_> {
    fn is_noun(&self, word: &Word) -> bool {
        let it = self.evidence;
        let is_name = it.person || it.place || it.other_name;
        let has_hanja = !it.spellings.is_empty();
        if it.common_noun || (has_hanja && it.wikipedia_title && !is_name) {
            return true;
        }
        let is_plain_word =
            it.in_noun_list && !it.not_a_noun && (it.other_name || self.is_spelled_as_a_noun());
        is_plain_word
            || self.is_adjectival_noun()
            || self.is_known_place()
            || self.is_listed_compound()
            || self.is_hanja_noun(word)
    }

    fn is_known_place(&self) -> bool {
        let it = self.evidence;
        let has_hanja = !it.spellings.is_empty();
        let signs = [it.in_noun_list, it.in_tweets, it.wikipedia_title, has_hanja];
        // MeCab has every village, and foreign towns that are spelled like a fragment of something else.
        let enough = if it.not_a_noun || it.person || self.text.ends_with(DISTRICTS) { 3 } else { 2 };
        it.place
            && (it.in_name_lists
                || (it.in_noun_list && it.in_tweets && !it.not_a_noun)
                || signs.into_iter().filter(|&sign| sign).count() >= enough)
    }

    /// MeCab takes most compounds apart. People also leave out spaces, so a tweet is no proof of one.
    fn is_listed_compound(&self) -> bool {
        let it = self.evidence;
        let is_listed = it.in_noun_list || it.wikipedia_title || it.other_name;
        !it.person
            && !it.not_a_noun
            && ((is_listed && self.is_compound()) || (it.is_used() && self.is_derived()))
    }

    /// 과학적 and its kind, which MeCab takes apart.
    fn is_adjectival_noun(&self) -> bool {
        let has_suffix = self.evidence.spellings.iter().any(|spelling| spelling.ends_with('的'));
        has_suffix && !self.is_northern()
    }

    fn is_hanja_noun(&self, word: &Word) -> bool {
        // Nearly any two syllables are some old word, so those need a second source.
        let it = self.evidence;
        let is_attested = (word.length() > 2 && !self.is_northern()) || (it.other_name && it.is_used());
        is_attested && !it.person && !it.place && !it.not_a_noun && self.is_spelled_as_a_noun()
    }

    /// A spelling shows in Hangul whatever follows the root.
    fn is_spelled_as_a_noun(&self) -> bool {
        self.evidence.spellings.iter().any(|spelling| {
            let root = spelling.trim_end_matches(|c| Syllable::new(c).is_some());
            match &spelling[root.len()..] {
                "" => !root.ends_with(ROOT_ENDINGS),
                tail if ENDINGS.iter().any(|ending| tail.ends_with(ending)) => false,
                tail if tail.chars().count() == 1 => !PARTICLES.contains(tail) && self.is_common_noun(tail),
                tail => splits(tail).any(|(_, end)| end.chars().count() > 1 && self.is_common_noun(end)),
            }
        })
    }

    /// As 력사 is for 역사, and 페지 for 폐지. Each would also be a way out of a dead end that nobody knows.
    fn is_northern(&self) -> bool {
        // In the South, only a loanword starts with a syllable that 두음법칙 would change.
        let is_loanword = |text: &str| {
            let is_foreign = |it: &Evidence| it.common_noun && it.is_used() && it.spellings.is_empty();
            text.chars().count() > 1 && self.sources.get(text).is_some_and(is_foreign)
        };
        let would_change =
            self.text.chars().next().and_then(Syllable::new).and_then(Syllable::dueum).is_some();
        let reads_hanja_as_pe = |spelling: &String| {
            self.text.chars().zip(spelling.chars()).any(|(said, written)| said == '페' && written != said)
        };
        (would_change && !splits(self.text).any(|(start, _)| is_loanword(start)))
            || self.evidence.spellings.iter().any(reads_hanja_as_pe)
    }

    fn is_common_noun(&self, text: &str) -> bool {
        self.sources.get(text).is_some_and(|it| it.common_noun)
    }

    fn is_everyday_noun(&self, text: &str) -> bool {
        let is_everyday = |it: &Evidence| it.common_noun && it.is_everyday();
        text.chars().count() > 1 && self.sources.get(text).is_some_and(is_everyday)
    }

    /// Two everyday nouns, such as 유부초밥.
    fn is_compound(&self) -> bool {
        splits(self.text).any(|(first, second)| self.is_everyday_noun(first) && self.is_everyday_noun(second))
    }

    /// An everyday noun with a suffix, such as 면접관.
    fn is_derived(&self) -> bool {
        self.text.strip_suffix(|c| SUFFIXES.contains(c)).is_some_and(|stem| self.is_everyday_noun(stem))
    }

    fn tier(&self) -> Tier {
        let it = self.evidence;
        let has_an_article = it.wikipedia_title && (it.in_print || (it.common_noun && self.is_compound()));
        if RARE_BY_DESIGN.contains(&self.text) {
            Tier::Rare
        } else if it.is_everyday() {
            Tier::Common
        } else if it.is_used() || has_an_article || (self.is_adjectival_noun() && self.is_derived()) {
            Tier::Normal
        } else {
            Tier::Rare
        }
    }
}

/// Every way to cut `text` in two. The first part may be empty.
fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.char_indices().map(|(cut, _)| text.split_at(cut))
}
