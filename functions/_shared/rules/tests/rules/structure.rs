//! Imports run one way: between the crates, and between the top-level modules of each.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{
    UseTree,
    visit::{self, Visit},
};

type Imports = BTreeMap<String, BTreeSet<String>>;

fn crate_dir(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

/// Those of `functions/_shared`.
fn crate_names() -> Vec<String> {
    let dirs =
        fs::read_dir(crate_dir("")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    dirs.map(|dir| dir.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

/// Gathers the names that follow `crate::`, or as many `super::` as lead to the crate's root.
struct RootNames {
    depth: usize,
    found: BTreeSet<String>,
}

impl RootNames {
    fn note(&mut self, path: &[String]) {
        let supers = path.iter().take_while(|segment| *segment == "super").count();
        let skipped = if path[0] == "crate" {
            1
        } else if supers == self.depth {
            supers
        } else {
            return;
        };
        self.found.extend(path.get(skipped).cloned());
    }

    fn note_tree(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.note_tree(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.note_tree(before, item)),
            UseTree::Name(name) => self.note(&with(&name.ident)),
            UseTree::Rename(rename) => self.note(&with(&rename.ident)),
            UseTree::Glob(_) => self.note(before),
        }
    }
}

impl Visit<'_> for RootNames {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.note_tree(&[], tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }
}

fn names_in(source: &str, depth: usize) -> BTreeSet<String> {
    let mut names = RootNames { depth, found: BTreeSet::new() };
    names.visit_file(&syn::parse_file(source).unwrap());
    names.found
}

/// `depth` is that of the module which `path` is.
fn names_under(path: &Path, depth: usize) -> BTreeSet<String> {
    if path.is_file() {
        return names_in(&fs::read_to_string(path).unwrap(), depth);
    }
    let children = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    children.flat_map(|child| names_under(&child, depth + usize::from(!child.ends_with("mod.rs")))).collect()
}

fn imports_of(name: &str) -> Imports {
    let modules = fs::read_dir(crate_dir(name).join("src")).unwrap().map(|entry| entry.unwrap().path());
    let imports = modules.filter(|path| !path.ends_with("lib.rs")).map(|path| {
        // A game's root re-exports its one type from `interface`.
        let is_type = |name: &str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let names = names_under(&path, 1)
            .into_iter()
            .map(|name| if is_type(&name) { "interface".to_owned() } else { name });
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), names.collect())
    });
    imports.collect()
}

/// Takes away modules that import none of the others, until only those on or behind a cycle are left.
fn tangled(mut imports: Imports) -> Imports {
    while let Some(leaf) =
        imports.keys().find(|&name| imports[name].iter().all(|it| it == name || !imports.contains_key(it)))
    {
        imports.remove(&leaf.clone());
    }
    imports
}

#[test]
fn no_crate_has_an_import_cycle() {
    for name in crate_names() {
        let imports = imports_of(&name);
        assert!(imports.values().any(|names| !names.is_empty()), "{name} was not read");
        assert_eq!(tangled(imports), Imports::new(), "in {name}");
    }
}

#[test]
fn a_cycle_is_found_however_its_imports_are_written() {
    for source in
        ["use crate::{x, a::{B, c}};", "use super::a::*;", "use crate::a as b;", "fn f() { crate::a::g() }"]
    {
        let imports = Imports::from([
            ("a".to_owned(), names_in("use crate::b;", 1)),
            ("b".to_owned(), names_in(source, 1)),
        ]);
        assert_eq!(tangled(imports).len(), 2, "{source}");
    }
}

#[test]
fn a_game_depends_on_the_core_and_on_no_other_game() {
    for name in crate_names().into_iter().filter(|name| name != "rules" && name != "edge") {
        let allowed = if name == "core" { vec![] } else { vec!["madang-core"] };
        let manifest = fs::read_to_string(crate_dir(&name).join("Cargo.toml")).unwrap();
        let ours = manifest.lines().filter(|line| line.starts_with("madang-"));
        assert_eq!(
            ours.filter_map(|line| line.split(['.', ' ']).next()).collect::<Vec<_>>(),
            allowed,
            "{name}"
        );
    }
}
