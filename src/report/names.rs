//! Names of files and labels, made from users' text.

use std::collections::HashSet;

/// A stem is cut to this many characters, which at four bytes each every file system takes.
const LONGEST_STEM: usize = 56;

/// Names that differ even where case does not count.
#[derive(Default)]
pub struct DistinctNames(HashSet<String>);

impl DistinctNames {
    /// The name itself, or with a number if it has been taken.
    pub fn take(&mut self, name: String) -> String {
        let (mut candidate, mut number) = (name.clone(), 1);
        while !self.0.insert(candidate.to_lowercase()) {
            number += 1;
            candidate = format!("{name}-{number}");
        }
        candidate
    }
}

/// Only a plain word names a subfolder. Any other slash is from a user's text, as in `joint-S/NP`.
pub fn split_subfolder(name: &str) -> Option<(&str, &str)> {
    name.split_once('/').filter(|(word, _)| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase()))
}

/// The stem of a table's or figure's files, which is safe on every system.
pub fn stem(name: &str) -> String {
    let safe = |name: &str| -> String {
        name.chars()
            .take(LONGEST_STEM)
            .map(|c| if c.is_alphanumeric() || "-_+".contains(c) { c } else { '_' })
            .collect()
    };
    match split_subfolder(name) {
        Some((folder, rest)) => format!("{folder}/{}", safe(rest)),
        None => safe(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_distinct_and_stay_in_the_folder() {
        let mut taken = DistinctNames::default();
        let names = ["pairs/a+b", "pairs/A+b", "pairs/../x", "joint-S/NP", "../up", "/root"];
        let expected = ["pairs/a+b", "pairs/A+b-2", "pairs/___x", "joint-S_NP", "___up", "_root"];
        assert_eq!(names.map(|name| taken.take(stem(name))), expected);
    }
}
