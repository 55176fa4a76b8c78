//! The word lists that the project ships.

use std::fs;

use madang_content::{data_dir, dictionary};
use madang_rules::word::dictionary::WordStatus;
use sha2::{Digest, Sha256};

#[test]
fn the_base_list_is_what_its_sources_build() {
    let bytes = fs::read(data_dir().join("dictionary").join(dictionary::BASE)).unwrap();
    assert_eq!(bytes.iter().filter(|&&byte| byte == b'\n').count(), 219_797);
    assert_eq!(
        hex::encode(Sha256::digest(&bytes)),
        "1db78d3ac05f47e1bb3532b919769bd01b471855dcd6e47fef4127327e4741df"
    );
}

#[test]
fn each_addition_is_a_new_word_or_a_commoner_tier() {
    let alone = |file: &str| {
        let dir = tempfile::tempdir().unwrap();
        fs::copy(data_dir().join("dictionary").join(file), dir.path().join(file)).unwrap();
        dictionary::read(dir.path()).unwrap()
    };
    let (base, added) = (alone(dictionary::BASE), alone("added.tsv"));
    for (word, status) in &added {
        let before = base.get(word).copied().and_then(WordStatus::tier);
        assert!(before.is_none() || status.tier() < before, "{word} adds nothing to {}", dictionary::BASE);
    }
    for text in ["와이파이", "일본"] {
        assert!(added.contains_key(&dictionary::word(text).unwrap()), "{text} is missing");
    }
}
