//! MeCab's compiled `sys.dic`: a header, a double-array trie of headwords, their tokens, and feature text.

const HEADER_BYTES: usize = 72;
const TOKEN_BYTES: usize = 16;

/// One reading of a headword.
pub struct Token<'a> {
    pub headword: String,
    /// Its part of speech, such as `NNG`.
    pub tag: &'a [u8],
    /// What kind of thing it names, such as `인명` for a person.
    pub meaning: &'a [u8],
    pub cost: i16,
}

fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn size_at(bytes: &[u8], offset: usize) -> Option<usize> {
    bytes_at(bytes, offset).map(|size| u32::from_le_bytes(size) as usize)
}

/// Every token, or `None` if the file is damaged or is something else.
pub fn tokens(file: &[u8]) -> Option<Vec<Token<'_>>> {
    let (trie, rest) = file.get(HEADER_BYTES..)?.split_at_checked(size_at(file, 24)?)?;
    let (table, features) = rest.split_at_checked(size_at(file, 28)?)?;
    if features.len() != size_at(file, 32)? {
        return None;
    }

    let mut tokens = Vec::new();
    for (headword, value) in headwords(trie)? {
        let (first, count) = (value / 256, value % 256);
        for offset in (first..first + count).map(|index| index * TOKEN_BYTES) {
            let feature = features.get(size_at(table, offset + 8)?..)?;
            let mut fields = feature.split(|&byte| byte == b',' || byte == 0);
            tokens.push(Token {
                headword: headword.clone(),
                tag: fields.next()?,
                meaning: fields.next()?,
                cost: i16::from_le_bytes(bytes_at(table, offset + 6)?),
            });
        }
    }
    Some(tokens)
}

/// Each headword with the trie's value for it.
fn headwords(trie: &[u8]) -> Option<Vec<(String, usize)>> {
    let base_of = |unit: usize| bytes_at(trie, unit * 8).map(i32::from_le_bytes);
    // A unit's check is its parent's base. Grouping by it saves trying 256 bytes at every node.
    let mut children = vec![Vec::new(); trie.len() / 8];
    for unit in 1..children.len() {
        let check = size_at(trie, unit * 8 + 4)?;
        if check != 0 {
            children.get_mut(check)?.push(unit);
        }
    }

    let mut found = Vec::new();
    let mut pending = vec![(base_of(0)?, Vec::new())];
    while let Some((base, prefix)) = pending.pop() {
        let base = usize::try_from(base).ok()?;
        // Taken, so that a damaged trie with a cycle still ends.
        for unit in std::mem::take(children.get_mut(base)?) {
            match unit.checked_sub(base)? {
                0 => found
                    .push((String::from_utf8(prefix.clone()).ok()?, usize::try_from(!base_of(unit)?).ok()?)),
                step => {
                    pending.push((base_of(unit)?, [&prefix[..], &[u8::try_from(step - 1).ok()?]].concat()))
                }
            }
        }
    }
    Some(found)
}
