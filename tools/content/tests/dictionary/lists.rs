//! What the lists hold.

use std::fs;

use madang_content::{data_dir, dictionary};
use madang_rules::word::dictionary::{Lexicon, Pool, Tier};
use sha2::{Digest, Sha256};

use crate::{DICTIONARY, lexicon};

fn tier_in(pool: Pool, text: &str) -> Option<Tier> {
    lexicon().entry(dictionary::word(text).unwrap(), pool).map(|entry| entry.tier)
}

#[test]
fn the_base_list_is_what_its_sources_build() {
    let bytes = fs::read(data_dir().join("dictionary").join(dictionary::BASE)).unwrap();
    assert_eq!(bytes.iter().filter(|&&byte| byte == b'\n').count(), 299_606);
    assert_eq!(
        hex::encode(Sha256::digest(&bytes)),
        "174d320e9b36d4e6751e2f26cf4ec45ee07dbb75003cf4c40ed5fa6184520415"
    );
}

#[test]
fn familiar_words_are_known_and_earn_no_bonus() {
    let words =
        "의욕 상상력 고속도로 어린이날 동대문 남미 과학적 적극적 새끼손가락 와이파이 일본 유부초밥 면접관";
    for word in words.split(' ') {
        assert!(tier_in(Pool::Volunteered, word).is_some_and(|tier| tier < Tier::Rare), "{word}");
    }
    assert_eq!(tier_in(Pool::Listed, "양자역학"), Some(Tier::Rare));
}

#[test]
fn verbs_adverbs_and_fragments_stay_out() {
    for word in [
        "먹다",
        "파견되다",
        "방자스럽다",
        "명확히",
        "거절당",
        "력사관",
        "량반퇴물",
        "사랑함",
        "상태로",
        "빨라짐",
    ] {
        assert_eq!(tier_in(Pool::Listed, word), None, "{word}");
    }
}

#[test]
fn a_human_may_play_what_the_server_never_says() {
    for word in
        "강간 성교 벙어리 벙어리장갑 장님 자살 자위 창녀 음경 난쟁이 계집 마약 대가리 멍청이 콘돔".split(' ')
    {
        assert!(
            tier_in(Pool::Listed, word).is_some() && tier_in(Pool::Volunteered, word).is_none(),
            "{word}"
        );
    }
}

#[test]
fn every_word_for_beginners_is_common_and_volunteered() {
    let lists = dictionary::lists(&data_dir().join("dictionary")).unwrap();
    assert!(lists.for_beginners.len() > 2000);
    for word in lists.for_beginners {
        assert_eq!(tier_in(Pool::Volunteered, &word.to_string()), Some(Tier::Common), "{word}");
    }
    assert!(DICTIONARY.drawable_initials().len() > 50);
}

#[test]
fn an_imported_rare_word_is_never_volunteered_though_it_is_a_dead_end() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("words.tsv"), "가녘\trare\n").unwrap();
    fs::write(dir.path().join("imported.tsv"), "가뜩\trare\n가방\tnormal\n").unwrap();
    let compiled = dictionary::Compiled::read(dir.path()).unwrap();
    let lexicon = Lexicon { dictionary: &compiled.dictionary().unwrap(), ..lexicon() };
    let is_said = |text| lexicon.entry(dictionary::word(text).unwrap(), Pool::Volunteered).is_some();
    assert_eq!(["가녘", "가뜩", "가방"].map(is_said), [true, false, true]);
}

#[test]
fn a_folder_without_a_withheld_list_borrows_ours_and_a_bad_line_is_named() {
    let dir = tempfile::tempdir().unwrap();
    assert!(!dictionary::lists(dir.path()).unwrap().withheld.stems.is_empty());
    fs::write(dir.path().join("withheld.txt"), "\u{FEFF}*똥*\r\n방귀 \r\n").unwrap();
    let own = dictionary::lists(dir.path()).unwrap().withheld;
    assert_eq!((own.stems.len(), own.words.len()), (1, 1));
    fs::write(dir.path().join("withheld.txt"), "방귀\n똥*\n").unwrap();
    assert!(format!("{:#}", dictionary::lists(dir.path()).unwrap_err()).contains("withheld.txt:2"));
}
