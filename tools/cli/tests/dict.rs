//! `./x dict` as an operator runs it, on a dictionary in a temporary folder and with no database.

#![cfg(test)]

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

struct LazyTable(TempDir);

struct Outcome {
    succeeded: bool,
    out: String,
    err: String,
}

impl LazyTable {
    fn new() -> Self {
        let table = Self(tempfile::tempdir().unwrap());
        fs::write(table.path("words.tsv"), "기러기\tcommon\n시발\trare\n시발점\tnormal\n옛말\trare\n")
            .unwrap();
        fs::write(table.path("removed.txt"), "# Obsolete\n옛말\n").unwrap();
        fs::write(table.path("prohibited.txt"), "시발\n").unwrap();
        table
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn dict(&self, args: &[&str]) -> Outcome {
        let output = Command::new(env!("CARGO_BIN_EXE_madang"))
            .arg("dict")
            .args(args)
            .current_dir(self.0.path())
            .env("DICTIONARY_DIR", self.0.path())
            // A stopped database: nothing listens in this folder.
            .env("DATABASE_URL", format!("postgres:///madang?host={}", self.0.path().display()))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { succeeded: output.status.success(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn import(&self, list: impl AsRef<[u8]>) -> Outcome {
        self.import_with(list, &[])
    }

    fn import_with(&self, list: impl AsRef<[u8]>, flags: &[&str]) -> Outcome {
        fs::write(self.path("list"), list).unwrap();
        self.dict(&[&["import", "list"], flags].concat())
    }

    fn imported(&self) -> String {
        fs::read_to_string(self.path("imported.tsv")).unwrap_or_default()
    }
}

/// What a list leaves in a fresh `imported.tsv`.
fn imported(list: impl AsRef<[u8]>) -> String {
    imported_with(list, &[])
}

fn imported_with(list: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let table = LazyTable::new();
    let outcome = table.import_with(list, flags);
    assert!(outcome.succeeded, "{}", outcome.err);
    table.imported()
}

const DECOMPOSED_APPLE: &str = "\u{1109}\u{1161}\u{1100}\u{116A}";
const APPLE_AND_SEASIDE: &str = "바닷가\tnormal\n사과\tnormal\n";

#[test]
fn every_encoding_gives_the_same_words() {
    // 똠 is in CP949 but not in plain EUC-KR.
    let list = "어휘,뜻\r\n똠방각하,별명\r\n사과,열매\r\n";
    let marked = format!("\u{FEFF}{list}");
    for bytes in [
        list.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        encoding_rs::EUC_KR.encode(list).0.into_owned(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(imported(bytes), "똠방각하\tnormal\n사과\tnormal\n");
    }
}

#[test]
fn every_layout_gives_the_same_words() {
    for list in [
        "사과\n바닷가",
        "사과\r\r바닷가\r",
        "사과,열매\n바닷가,해변\n",
        "1,사과\n2,바닷가\n",
        "normal\t사과\nＮｏｒｍａｌ.\t바닷가\n",
        "어휘\n번호,어휘\n1,사과\n2,바닷가\n",
        "Word\n사과\n바닷가\n",
        "단어 목록\n\n어휘\n사과\n바닷가\n",
        "번호;표제어;뜻\n1;사과;붉은, 둥근, 단 열매\n;;\n2;바닷가;해변\n",
        "낱말모음\t\n\n번호\t어휘\n1\t사과\n\n2\t바닷가\n",
        "뜻,word\n\"열매,\n배나무 아닌 \"\"나무\"\"의\",사과\n해변, \"바닷가\" \n",
        &format!(" {DECOMPOSED_APPLE}\u{200B}\n바닷가\u{A0}\n"),
    ] {
        assert_eq!(imported(list), APPLE_AND_SEASIDE, "{list}");
    }
}

#[test]
fn a_heading_among_the_words_is_a_word() {
    assert_eq!(imported("사과\n어휘\n"), "사과\tnormal\n어휘\tnormal\n");
    assert_eq!(imported("어휘\trare\n사과\tcommon\n"), "사과\tcommon\n어휘\trare\n");
}

#[test]
fn homograph_numbers_and_inner_marks_go() {
    let list = "사과05\n사과(05)\n사과 001\n사과²\n바닷-가\n육이오^전쟁\n인공 위성\n";
    assert_eq!(imported(list), format!("{APPLE_AND_SEASIDE}육이오전쟁\tnormal\n인공위성\tnormal\n"));
}

#[test]
fn only_nouns_and_phrases_are_kept() {
    let list = "어휘,구성 단위,품사\n사과,단어,명사\n오늘,단어,「명사」「부사」\n우리,단어,대명사\n\
        따름,단어,「의존 명사」\n먹다,단어,동사\n인공^위성,구,품사 없음\n";
    assert_eq!(imported(list), "사과\tnormal\n오늘\tnormal\n인공위성\tnormal\n");
}

#[test]
fn a_column_of_parts_of_speech_is_known_by_what_it_holds() {
    for list in [
        "rank\tword\tpart_of_speech\n1\t사과05\t명사\n7\t먹다\t동사\n\t바닷가\t고유 명사\n",
        "1\t사과05\t명사\n7\t먹다\t동사\n9\t따름\t의존명사\n\t바닷가\t명사\n",
        "순위,표현,갈래\n1,사과,명\n7,먹다,동\n8,바닷가,명\n",
        "명사,사과\n동사,먹다\n명사,바닷가\n",
        "초급,사과,noun\n초급,먹다,verb\n초급,바닷가,n.\n",
        "word\tdeleted\t품사\n사과\tN\t명사\n먹다\tN\t동사\n바닷가\tN\t명사\n",
        "사과\tN\n바닷가\tY\n사과\tN\n",
        "1\t먹다\tVerb (transitive)\n2\t사과\tNoun (countable)\n3\t바닷가\tNoun\n",
        "사과\t\n바닷가\t\n먹다\t동사\n",
        "사과;NNG\n먹다;VV\n바닷가;NNG\n",
    ] {
        assert_eq!(imported(list), APPLE_AND_SEASIDE, "{list}");
    }
    assert_eq!(imported("명사\n동사\n"), "동사\tnormal\n명사\tnormal\n");
}

#[test]
fn tags_after_the_words_are_refused_until_a_flag_says_what_a_space_means() {
    for list in [
        "사과 한방\n바닷가\n",
        "사과 한방 공격\n바닷가\n",
        "사과 한방\t명사\n바닷가\t명사\n",
        "기러기 조류\n시발점 교통\n사과 과일\n바닷가\n",
        "사과 [어인정] \n바닷가 \n",
        "사과 과일/채소 뜻풀이\n바닷가 뜻풀이\n사과 뜻풀이\n",
        "1 사과 명사\n2 먹다 동사\n3 따름 의존 명사\n4 바닷가 명사\n",
    ] {
        let table = LazyTable::new();
        let refused = table.import(list);
        assert!(
            !refused.succeeded && refused.err.contains("line 1") && refused.err.contains("--spaces tags"),
            "{}",
            refused.err
        );
        assert_eq!(table.imported(), "");
        assert_eq!(imported_with(list, &["--spaces", "tags"]), APPLE_AND_SEASIDE, "{list}");
    }
    assert_eq!(imported_with("양방 한방\n", &["--spaces", "join"]), "양방한방\tnormal\n");
    assert!(LazyTable::new().import("인공 위성\n").out.contains("read as one word: 1."));
}

#[test]
fn flags_name_columns_by_number_or_heading() {
    let list = "뜻,이름,등급,갈래\n열매,사과,rare,이름씨\n해변,바닷가,,이름씨\n";
    assert_eq!(imported_with(list, &["--word-column", "이름", "--tier-column", "none"]), APPLE_AND_SEASIDE);
    assert_eq!(
        imported_with("열매,사과,동사\n해변,바닷가,동사\n", &["--word-column", "2", "--pos-column", "none"]),
        APPLE_AND_SEASIDE
    );
    for (flags, why) in
        [(["--word-column", "5"], "the list has 4"), (["--pos-column", "품사"], "no column has it")]
    {
        let outcome = LazyTable::new().import_with(list, &flags);
        assert!(!outcome.succeeded && outcome.err.contains(why), "{}", outcome.err);
    }
}

/// Each has a sheet `안내` with a note, and a sheet `어휘` whose table starts at B3.
#[test]
fn a_workbook_is_read_like_its_csv_once_its_sheet_is_chosen() {
    for workbook in [&include_bytes!("workbooks/list.xlsx")[..], include_bytes!("workbooks/list.xls")] {
        let table = LazyTable::new();
        let refused = table.import(workbook);
        assert!(refused.err.contains("`안내`, `어휘` with --sheet"), "{}", refused.err);
        let report = table.import_with(workbook, &["--sheet", "어휘"]).out;
        assert!(
            report.starts_with(
                "Header on line 3; words in column 3; parts of speech in column 4.\nline 5: skipped"
            ),
            "{report}"
        );
        assert_eq!(table.imported(), APPLE_AND_SEASIDE);
        assert_eq!(imported_with(workbook, &["--sheet", "2"]), APPLE_AND_SEASIDE);
    }
}

#[test]
fn a_tier_comes_from_the_list_or_else_stays() {
    let list = "word,tier\n기러기,\n시발점,Rare\n사과01,rare\n사과02,common\n바닷가,\n";
    assert_eq!(imported(list), "바닷가\tnormal\n사과\tcommon\n시발점\trare\n");
    assert_eq!(imported_with("기러기\n바닷가\n", &["--tier", "rare"]), "바닷가\trare\n");
}

#[test]
fn each_skipped_row_is_reported_with_its_line_text_and_reason() {
    let list = "목록\r\n\r\n어휘,tier,뜻\r\n사과,,\"두\r\n줄\"\r\n\r\n-이다21,,\r\napple,,\r\n시발,,\r\n옛말,,\r\n\
        포도,often,\r\n기러기,,\r\n사과02,,\r\n";
    let table = LazyTable::new();
    let report = table.import(list).out;
    let expected = [
        "Header on line 3; words in column 1; tiers in column 2.",
        "line 1: skipped, it is above the header: 목록",
        "line 7: skipped, it is an affix or an ending: -이다21,,",
        "line 8: skipped, it is not 2 to 50 Hangul syllables: apple,,",
        "line 9: skipped, it is listed in prohibited.txt: 시발,,",
        "line 10: skipped, it is listed in removed.txt: 옛말,,",
        "line 11: skipped, the tier is not common, normal or rare: 포도,often,",
        "1 added, 0 given a new tier, 1 already present, 1 repeated, 6 skipped.",
    ];
    assert_eq!(report.lines().take(expected.len()).collect::<Vec<_>>(), expected);
    assert_eq!(table.imported(), "사과\tnormal\n");
}

#[test]
fn imports_add_up_and_a_repeat_changes_nothing() {
    let table = LazyTable::new();
    table.import("사과\n");
    table.import("바닷가\n");
    assert!(table.import("바닷가\n").out.contains("0 added, 0 given a new tier, 1 already present"));
    assert_eq!(table.imported(), APPLE_AND_SEASIDE);
    assert_eq!(table.dict(&["lookup", "사과"]).out, "사과\tnormal\n");
}

#[test]
fn a_dry_run_reports_and_writes_nothing() {
    let table = LazyTable::new();
    fs::write(table.path("list"), "사과\n").unwrap();
    assert!(table.dict(&["import", "list", "--dry-run"]).out.contains("1 added"));
    assert!(!table.path("imported.tsv").exists());
}

#[test]
fn a_refused_file_changes_nothing() {
    let table = LazyTable::new();
    table.import("사과\n");
    for (list, why) in [
        (["포도\n수박\n".as_bytes(), b"\xFF\xFF\n"].concat(), "line 3 is not valid"),
        (b"PK\x03\x04\0\0".to_vec(), "no workbook that can be read"),
        ("어휘,뜻\n포도,열매\n수박,\"열매\n참외,열매\n".into(), "line 3 opens a quote"),
        ("어휘,뜻\n수박,\"크다\n참외,\"달다\n".into(), "line 2 opens a quote"),
        ("apple\n".into(), "no row holds a usable word"),
        (Vec::new(), "no row holds a usable word"),
    ] {
        let outcome = table.import(list);
        assert!(!outcome.succeeded && outcome.err.contains(why), "{why}: {}", outcome.err);
        assert_eq!(table.imported(), "사과\tnormal\n");
    }
}

#[test]
fn lookup_prints_one_line_for_each_argument_without_a_database() {
    let table = LazyTable::new();
    fs::write(table.path("added.tsv"), format!("{DECOMPOSED_APPLE}\trare\r\n")).unwrap();
    let outcome = table.dict(&["lookup", "기러기 ", "사과", "시발", "시발점", "옛말", "a\nb", "", "기러기"]);
    assert!(outcome.succeeded);
    assert_eq!(
        outcome.out,
        "기러기\tcommon\n사과\trare\n시발\tabsent\n시발점\tnormal\n옛말\tabsent\na b\tabsent\n\tabsent\n기러기\tcommon\n"
    );
    assert!(outcome.err.contains("the files alone") && outcome.err.contains("시발 is prohibited"));
}

#[test]
fn one_bad_word_stops_an_edit_before_it_reaches_the_database() {
    let outcome = LazyTable::new().dict(&["add", "켓사나", "rocket", "가"]);
    assert!(!outcome.succeeded);
    assert_eq!(outcome.err, "Nothing was changed. Not 2 to 50 Hangul syllables: `rocket`, `가`\n");
}

#[test]
fn a_build_without_its_sources_leaves_the_list_alone() {
    let table = LazyTable::new();
    let outcome = table.dict(&["build", ".", ".", "."]);
    assert!(!outcome.succeeded && outcome.err.contains("holds no sys.dic"), "{}", outcome.err);
    assert_eq!(table.dict(&["lookup", "기러기"]).out, "기러기\tcommon\n");
}
