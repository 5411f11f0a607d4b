//! Finds the names that someone may have meant.

/// Longer names are no slips of the hand, and comparing them takes quadratic time.
const LONGEST_NAME: usize = 100;

/// "did you mean `qty`?", with up to three names that are near `name`.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let near = nearest(name, known, 0.8);
    (!near.is_empty()).then(|| format!("did you mean {}?", listed(&near, "or")))
}

/// Up to three of `known` whose likeness to `name`, from 0 to 1, is at least `floor`, best first.
pub fn nearest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    floor: f64,
) -> Vec<&'a str> {
    let name = name.to_lowercase();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        let by_edits = match strsim::osa_distance(&name, &other) {
            1 if name.len() > 2 => 0.9,
            _ => 0.0,
        };
        strsim::jaro_winkler(&name, &other).max(by_edits)
    };
    let mut near: Vec<_> = (known.into_iter())
        .filter(|it| it.len().max(name.len()) <= LONGEST_NAME)
        .map(|it| (likeness(it), it))
        .filter(|(likeness, _)| *likeness >= floor)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.dedup();
    let best = near.first().map_or(0.0, |it| it.0);
    near.into_iter().take(3).filter(|it| it.0 > best - 0.08).map(|it| it.1).collect()
}

/// "`a`, `b` or `c`".
pub fn listed(names: &[impl AsRef<str>], conjunction: &str) -> String {
    let quoted: Vec<_> = names.iter().map(|it| format!("`{}`", it.as_ref())).collect();
    match &quoted[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => quoted.concat(),
    }
}
