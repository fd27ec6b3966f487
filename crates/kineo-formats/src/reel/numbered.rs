//! Frames that have nothing but their names, such as `walk_2` and `walk_10`, to order them.

use std::collections::BTreeMap;

use kineo::Repeat;

use super::{ALL, Run};

/// A key that sorts names without regard to case, and the numbers in them by value.
pub(crate) fn natural_key(name: &str) -> impl Ord + use<> {
    let name = name.to_lowercase();
    let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |piece: &[u8]| match piece[0].is_ascii_digit() {
        true => {
            let zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
            (piece.len() - zeros, piece[zeros..].to_vec())
        }
        false => (usize::MAX, piece.to_vec()),
    };
    pieces.map(key).collect::<Vec<_>>()
}

/// A looping run for each set of `names` that differ only in the number at their end.
/// There are none if they would only repeat all the frames in the order given.
pub(crate) fn runs_by_name<S: AsRef<str>>(names: &[S]) -> Vec<Run> {
    let mut sets: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, name) in names.iter().enumerate() {
        let stem = name.as_ref().trim_end_matches(')');
        let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let stem = stem.trim_end_matches([' ', '_', '-', '.', '/', '(']);
        sets.entry(stem).or_default().push(index);
    }
    let run = |(name, mut frames): (&str, Vec<usize>)| {
        frames.sort_by_cached_key(|&index| natural_key(names[index].as_ref()));
        let name = if name.is_empty() { "numbered" } else { name };
        Run { name: name.into(), frames, repeat: Repeat::LOOP }
    };
    let differs = |run: &Run| !run.frames.iter().copied().eq(0..names.len());
    let mut runs: Vec<_> = sets.into_iter().map(run).filter(differs).collect();
    runs.sort_by_key(|run| run.name == ALL);
    runs
}
