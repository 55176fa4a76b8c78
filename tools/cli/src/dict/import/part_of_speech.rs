//! Parts of speech, as dictionaries, the lists for learners and taggers write them.

use super::entry::tidy;

pub const HEADINGS: [&str; 3] = ["품사", "pos", "partofspeech"];

const NOUNS: &str = "명사 일반명사 보통명사 고유명사 명 고 noun n nng nnp propn";
const OTHERS: &str = "동사 형용사 부사 관형사 대명사 수사 조사 감탄사 접사 접두사 접미사 어미 어근 접속사 지정사 자동사 타동사 \
    의존명사 보조용언 보조동사 보조형용사 품사없음 줄어든말 동 형 부 관 대 수 감 의 보 불 접 \
    verb adjective adverb pronoun numeral determiner particle interjection conjunction suffix prefix affix \
    v adj adv pron num det intj vv va vx vcp vcn mag maj mm nnb np nr ic xr xsn xpn";
/// Each stands before or after one of the others.
const QUALIFIERS: &str =
    "의존 보조 고유 일반 보통 용언 품사 없음 줄어든 말 proper common bound dependent auxiliary";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

/// The names in a cell such as `「명사」「부사」` or `관·명`.
fn names(cell: &str) -> Vec<String> {
    let text = tidy(cell).to_lowercase();
    text.split(|c: char| !c.is_alphabetic() || c == 'ㆍ')
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether the cell holds parts of speech and nothing else, but for a remark as in `Verb (transitive)`.
pub fn is_one(cell: &str) -> bool {
    names_only_parts(cell) || cell.split_once('(').is_some_and(|(before, _)| names_only_parts(before))
}

fn names_only_parts(cell: &str) -> bool {
    let names = names(cell);
    let is_part = |name: &str| is_in(NOUNS, name) || is_in(OTHERS, name);
    let is_whole = names.iter().any(|name| is_part(name)) || is_part(&names.concat());
    is_whole && names.iter().all(|name| is_part(name) || is_in(QUALIFIERS, name))
}

/// 의존 명사 cannot stand alone.
pub fn lists_noun(cell: &str) -> bool {
    if cell == "명사" {
        return true;
    }
    let names = names(cell);
    let is_bound = |place: usize| place > 0 && is_in("의존 bound dependent", &names[place - 1]);
    names.iter().enumerate().any(|(place, name)| is_in(NOUNS, name) && !is_bound(place))
}
