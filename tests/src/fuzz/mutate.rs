//! Seeded changes to text, a token at a time, for running the targets without a fuzzer.

/// A seed with a few tokens dropped, repeated, replaced or taken from another seed.
pub fn mutated(seeds: &[String], dictionary: &[String], random: &mut fastrand::Rng) -> String {
    let any_seed = |random: &mut fastrand::Rng| pieces(&seeds[random.usize(..seeds.len())]);
    let mut text = any_seed(random);
    for _ in 0..random.usize(1..=2) {
        let start = random.usize(..=text.len());
        let range = start..(start + random.usize(1..=3)).min(text.len());
        let word = &*dictionary[random.usize(..dictionary.len())];
        match random.usize(..8) {
            0 => drop(text.drain(range)),
            1 => text.insert(start, word),
            2 => drop(text.splice(start..start, text[range].to_vec())),
            3 => {
                let other = any_seed(random);
                text.splice(start.., other[random.usize(..=other.len())..].to_vec());
            }
            // One like the old token keeps the syntax, and so gets further.
            _ => {
                let Some(old) = text.get_mut(start) else { continue };
                let donors =
                    [any_seed(random), vec![word], any_seed(random), any_seed(random)].concat();
                let alike: Vec<_> = donors.into_iter().filter(|it| kind(it) == kind(old)).collect();
                *old = random.choice(alike).unwrap_or(word);
            }
        }
    }
    text.concat()
}

/// Runs of letters and digits, runs of operators, and single other characters.
pub(super) fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let goes_on =
            |next: char| is_word(first) && is_word(next) || is_operator(first) && is_operator(next);
        let length = text.find(|it| !goes_on(it)).unwrap_or(text.len()).max(first.len_utf8());
        let (piece, rest) = text.split_at(length);
        pieces.push(piece);
        text = rest;
    }
    pieces
}

fn kind(piece: &str) -> [bool; 3] {
    let tests: [fn(char) -> bool; 3] = [is_word, is_operator, char::is_numeric];
    tests.map(|test| piece.starts_with(test))
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_operator(character: char) -> bool {
    "=!<>&|+-*%^".contains(character)
}
