//! A second opinion on which words are playable: plain text, every word tried, no code of the game's.

use serde_json::Value;

/// The syllables that random words are made of, each with its banned-list final and its 두음법칙 form.
pub const SYLLABLES: [(char, &str, Option<char>); 7] = [
    ('가', "", None),
    ('나', "", None),
    ('라', "", Some('나')),
    ('간', "ㄴ", None),
    ('갈', "ㄹ", None),
    ('리', "", Some('이')),
    ('이', "", None),
];

pub struct Referee {
    /// Less the prohibited and the removed.
    pub listed: Vec<String>,
    /// The rare, and those that only a live edit allows.
    pub seldom_offered: Vec<String>,
    pub settings: Value,
    /// The settings, until a `difficulty_changed` event takes their place.
    pub difficulty: Value,
    pub required: Option<char>,
    pub used: Vec<String>,
}

fn facts(syllable: char) -> (char, &'static str, Option<char>) {
    SYLLABLES.into_iter().find(|(known, ..)| *known == syllable).unwrap()
}

impl Referee {
    /// The syllable by which a word hooks on, and the one that it leaves.
    fn ends(&self, word: &str) -> (char, char) {
        let (first, last) = (word.chars().next().unwrap(), word.chars().last().unwrap());
        if self.settings["chain"] == "first" { (last, first) } else { (first, last) }
    }

    fn passes_up_to_nine(&self, word: &str, required: Option<char>, words_before: usize) -> bool {
        let (hook, length) = (self.ends(word).0, word.chars().count());
        let fits = |required| {
            let (back, front) =
                if self.settings["chain"] == "first" { (hook, required) } else { (required, hook) };
            hook == required || (self.settings["dueum"] == true && facts(back).2 == Some(front))
        };
        let has_its_length = match self.settings["word_length"].as_str().unwrap() {
            "two" => length == 2,
            "three" => length == 3,
            "three_two" => length == [3, 2][words_before % 2],
            _ => length as u64 >= self.difficulty["min_word_length"].as_u64().unwrap_or(2),
        };
        let last_final = facts(word.chars().last().unwrap()).1;
        has_its_length
            && !self.used.iter().any(|used| used == word)
            && required.is_none_or(fits)
            && !self.difficulty["banned_finals"].as_array().unwrap().contains(&last_final.into())
    }

    pub fn playable(&self) -> Vec<&str> {
        let (dead_ends, played) = (&self.settings["dead_ends"], self.used.len());
        let needs_follower = dead_ends == "ban" || (dead_ends == "not_first" && self.required.is_none());
        let has_follower = |word: &str| {
            let left = Some(self.ends(word).1);
            self.listed.iter().any(|next| next != word && self.passes_up_to_nine(next, left, played + 1))
        };
        let words = self.listed.iter().map(String::as_str);
        words
            .filter(|word| {
                self.passes_up_to_nine(word, self.required, played) && (!needs_follower || has_follower(word))
            })
            .collect()
    }

    /// The playable words that the server is sure to know.
    pub fn familiar(&self) -> Vec<&str> {
        self.playable().into_iter().filter(|word| !self.seldom_offered.iter().any(|it| it == word)).collect()
    }

    /// Follows one commit's events, and fails on any that the rules should not have made.
    pub fn follow(&mut self, events: &[Value], hard_computer: &Value) {
        let mut after_timeout = false;
        for event in events {
            match event["type"].as_str().unwrap() {
                "word_accepted" => {
                    let word = event["word"].as_str().unwrap();
                    assert!(self.playable().contains(&word), "{event}");
                    self.used.push(word.to_owned());
                    self.required = Some(self.ends(word).1);
                }
                "timeout" => {
                    if event["timed_out_player"] == *hard_computer && self.required.is_some() {
                        assert_eq!(self.familiar(), [""; 0], "the hard computer gave up");
                    }
                    after_timeout = true;
                }
                "difficulty_changed" => self.difficulty = event.clone(),
                "turn_changed" => {
                    if std::mem::take(&mut after_timeout) && self.playable().is_empty() {
                        self.required = None;
                    }
                    assert_eq!(event["last_character"], serde_json::json!(self.required));
                }
                _ => {}
            }
        }
    }
}
