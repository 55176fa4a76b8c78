//! Particles (조사) fitted to the word before them.

/// Unicode lists each syllable with no final consonant, and then with each of the 27.
const FINALS: u32 = 28;
const RIEUL: u32 = 8;

/// The final consonant with which `word` is read aloud: 0 for none, `None` if we cannot tell.
fn final_sound(word: &str) -> Option<u32> {
    let last = word.chars().last()?;
    let spoken = last.to_digit(10).and_then(|digit| "영일이삼사오육칠팔구".chars().nth(digit as usize));
    let syllable = spoken.unwrap_or(last);
    ('가'..='힣').contains(&syllable).then(|| (u32::from(syllable) - u32::from('가')) % FINALS)
}

fn attach(word: &str, after_consonant: &str, after_vowel: &str) -> String {
    match final_sound(word) {
        Some(0) => format!("{word}{after_vowel}"),
        Some(_) => format!("{word}{after_consonant}"),
        None => format!("{word}{after_consonant}({after_vowel})"),
    }
}

pub fn subject(word: &str) -> String {
    attach(word, "이", "가")
}

pub fn object(word: &str) -> String {
    attach(word, "을", "를")
}

/// 검으로, 도끼로, and after ㄹ 활로.
pub fn by_means_of(word: &str) -> String {
    match final_sound(word) {
        Some(0 | RIEUL) => format!("{word}로"),
        Some(_) => format!("{word}으로"),
        None => format!("{word}(으)로"),
    }
}
