//! Lines that were meant as `/w` or `/r`. Said aloud, they would tell a secret to the whole map.

use unicode_normalization::UnicodeNormalization;

use super::creation::is_visible;

const SLASHES: [char; 4] = ['/', '／', '∕', '⁄'];
/// What a slip gives for the slash: its mirror image, which is ₩ on a Korean keyboard, its shifted key and its neighbour.
const NEAR_SLASHES: [char; 6] = ['\\', '＼', '₩', '￦', '?', '.'];
/// The commands, the Korean letters on their keys with and without shift, and their names in other games.
const COMMANDS: [&str; 11] = ["w", "r", "ㅈ", "ㅉ", "ㄱ", "ㄲ", "whisper", "reply", "귓", "귓말", "귓속말"];

pub fn looks_like_command(line: &str) -> bool {
    let line: String = line.chars().filter(|&c| is_visible(c) || c.is_whitespace()).collect();
    let line = line.trim();
    if let Some(rest) = line.strip_prefix(SLASHES)
        && rest.trim_start().starts_with(char::is_alphabetic)
    {
        return !is_face(rest);
    }
    // Ordinary lines begin with these marks too, so here only a command's own name counts.
    let rest = line.trim_start_matches(|c| SLASHES.contains(&c) || NEAR_SLASHES.contains(&c));
    let mut words = rest.split_whitespace();
    rest.len() < line.len() && words.next().is_some_and(is_command) && words.next().is_some()
}

/// One Korean letter between slashes, such as /ㅅ/ or /ㅁ/.
fn is_face(after_slash: &str) -> bool {
    let mut chars = after_slash.chars();
    matches!((chars.next(), chars.next()), (Some(letter @ 'ㄱ'..='ㅣ'), Some('/')) if !is_command(&letter.to_string()))
}

fn is_command(word: &str) -> bool {
    let word: String = word.nfc().map(|c| c.to_ascii_lowercase()).collect();
    COMMANDS.contains(&word.as_str())
}
