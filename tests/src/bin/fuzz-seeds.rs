//! Writes each fuzz target's seeds and dictionary under a folder, in libFuzzer's formats.

use std::fs;
use std::path::PathBuf;

use rowsplit_tests::fuzz::TARGETS;

/// libFuzzer refuses a dictionary with a longer entry.
const LONGEST_WORD: usize = 64;

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args().nth(1).expect("a folder"));
    fs::create_dir_all(folder.join("dictionaries"))?;
    for target in TARGETS {
        let corpus = folder.join("corpus").join(target.name);
        fs::create_dir_all(&corpus)?;
        for (number, seed) in (target.seeds)().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed)?;
        }
        let entry = |word: &String| {
            format!("\"{}\"\n", word.bytes().map(|it| format!("\\x{it:02x}")).collect::<String>())
        };
        let entries: String =
            target.dictionary().iter().filter(|it| it.len() <= LONGEST_WORD).map(entry).collect();
        fs::write(folder.join("dictionaries").join(target.name), entries)?;
    }
    Ok(())
}
