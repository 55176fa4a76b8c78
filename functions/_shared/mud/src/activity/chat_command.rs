//! Lines that were meant as `/w` or `/r`. Said aloud, they would tell a secret to the whole map.

use unicode_normalization::UnicodeNormalization;

use super::creation::is_visible;

const SLASHES: [char; 3] = ['/', '∕', '⁄'];
/// A Korean keyboard's backslash is ₩.
const BACKSLASHES: [char; 2] = ['\\', '₩'];
/// The slash's key with shift, and the key beside it.
const NEIGHBOURS: [char; 2] = ['?', '.'];
/// The commands, the Korean letters on their keys with and without shift, and their names in other games.
const COMMANDS: [&str; 11] = ["w", "r", "ㅈ", "ㅉ", "ㄱ", "ㄲ", "whisper", "reply", "귓", "귓말", "귓속말"];

pub fn looks_like_command(line: &str) -> bool {
    let line: String =
        line.chars().filter(|&c| is_visible(c) || c.is_whitespace()).map(plain).nfc().collect();
    let line = line.trim();
    if let Some(rest) = line.strip_prefix(SLASHES)
        && rest.trim_start().starts_with(char::is_alphabetic)
    {
        return !is_face(rest);
    }
    // Ordinary lines begin with the other marks too, so after those only a command's own name counts.
    let follows = |marks: &[char], ends_name: fn(char) -> bool| {
        let rest = line.trim_start_matches(marks);
        let mut after_names = COMMANDS.iter().filter_map(|name| rest.trim_start().strip_prefix(name));
        rest.len() < line.len() && after_names.any(|after| after.starts_with(ends_name))
    };
    let is_space_or_korean = |c: char| c.is_whitespace() || ('가'..='힣').contains(&c);
    follows(&SLASHES, is_space_or_korean)
        || follows(&BACKSLASHES, is_space_or_korean)
        || follows(&NEIGHBOURS, char::is_whitespace)
}

/// Lower case, and not the full-width form that an input method may give.
fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        '￦' => '₩',
        _ => c,
    }
    .to_ascii_lowercase()
}

/// One Korean letter between slashes, such as /ㅅ/ or /ㅁ/.
fn is_face(after_slash: &str) -> bool {
    let mut chars = after_slash.chars();
    let is_command = COMMANDS.iter().any(|name| after_slash.starts_with(name));
    !is_command && matches!((chars.next(), chars.next()), (Some('ㄱ'..='ㅣ'), Some('/')))
}
