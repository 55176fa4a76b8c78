//! The word lists that the project ships.

use std::fs;

use madang_content::{data_dir, dictionary};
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
