//! The build of `./x dev`.

fn main() -> anyhow::Result<()> {
    madang_build::local(&madang_build::repo::root().join(".local/dist"))
}
