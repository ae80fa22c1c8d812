//! WordNet's nouns and verbs, as far as attachment needs them: each word's commonest senses, and what those are kinds of.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;
use nom::Offset;
use serde::{Deserialize, Serialize};

use super::{AttachError, Part};
use crate::Located;
use crate::parallel;
use crate::read::read_text;

/// How many of a word's senses are kept. WordNet lists the commonest first.
const SENSES: usize = 3;

/// No chain of hypernyms in WordNet is this long; in a damaged copy it could be a circle.
const MOST_ANCESTORS: usize = 24;

/// Regular endings, and what the base form has in their place.
type Endings = &'static [(&'static str, &'static str)];
const NOUN_ENDINGS: Endings = &[("s", ""), ("es", ""), ("ies", "y"), ("men", "man")];
const VERB_ENDINGS: Endings =
    &[("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")];

/// The senses of one part of speech, numbered in the order of its data file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Hierarchy {
    /// For each sense, its broad field (WordNet's lexicographer file) and its first hypernym.
    senses: Vec<(u8, Option<usize>)>,
    /// The senses of each base form.
    words: BTreeMap<String, Vec<usize>>,
    /// The base of each irregular form. Models of format 1 have those forms among `words`, as they were trained.
    #[serde(default)]
    exceptions: BTreeMap<String, String>,
}

/// One meaning of a word.
pub(super) struct Sense {
    /// Its broad field, such as food or motion.
    pub field: u8,
    /// The numbers of all that it is a kind of, from the most general down to itself.
    pub path: Vec<usize>,
}

/// The nouns and verbs of a WordNet database.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WordNet {
    nouns: Hierarchy,
    verbs: Hierarchy,
}

impl WordNet {
    /// Reads `data.noun`, `index.noun` and `noun.exc`, and the same for verbs, from a folder.
    pub fn open(folder: &Path) -> Result<Self, AttachError> {
        let (nouns, verbs) = parallel::join(|| Hierarchy::open(folder, "noun"), || Hierarchy::open(folder, "verb"));
        Ok(Self { nouns: nouns?, verbs: verbs? })
    }

    /// The commonest senses of a word in any of its forms.
    pub(super) fn senses(&self, part: Part, word: &str) -> Vec<Sense> {
        let (hierarchy, endings) = match part {
            Part::Noun => (&self.nouns, NOUN_ENDINGS),
            Part::Verb => (&self.verbs, VERB_ENDINGS),
            Part::Preposition => return Vec::new(),
        };
        let word = word.to_lowercase();
        let bases = endings.iter().filter_map(|(ending, base)| Some(format!("{}{base}", word.strip_suffix(ending)?)));
        // The base goes first, since plurals such as "sales" and "days" have rare senses of their own.
        let bases = bases.filter(|base| base.len() > 2 && !word.ends_with("ss"));
        // Exceptions go before the rules, which would make "putting" a form of "putt".
        let irregular_base = hierarchy.exceptions.get(&word).cloned();
        let senses =
            irregular_base.into_iter().chain(bases).chain([word.clone()]).find_map(|form| hierarchy.words.get(&form));
        senses.into_iter().flatten().filter_map(|&sense| hierarchy.sense(sense)).collect()
    }
}

impl Hierarchy {
    fn sense(&self, number: usize) -> Option<Sense> {
        let upward = std::iter::successors(Some(number), |&sense| self.senses.get(sense)?.1);
        let mut path: Vec<usize> = upward.take(MOST_ANCESTORS).collect();
        path.reverse();
        Some(Sense { field: self.senses.get(number)?.0, path })
    }

    fn open(folder: &Path, part: &str) -> Result<Self, AttachError> {
        let mut hierarchy = Self::default();
        let data = File::read(&folder.join(format!("data.{part}")))?;
        let offsets = data.entries(|fields| fields.next())?;
        let numbers: HashMap<&str, usize> = offsets.into_iter().zip(0..).collect();
        hierarchy.senses = data.entries(|fields| {
            let field = fields.nth(1)?.parse().ok()?;
            let words = u8::from_str_radix(fields.nth(1)?, 16).ok()?;
            let pointers: u16 = fields.nth(2 * usize::from(words))?.parse().ok()?;
            for _ in 0..pointers {
                let (symbol, target, _) = (fields.next()?, fields.next()?, fields.nth(1)?);
                if matches!(symbol, "@" | "@i") {
                    return Some((field, Some(*numbers.get(target)?)));
                }
            }
            Some((field, None))
        })?;
        let index = File::read(&folder.join(format!("index.{part}")))?;
        let words = index.entries(|fields| {
            let word = fields.next()?;
            let (senses, pointers): (u16, u16) = (fields.nth(1)?.parse().ok()?, fields.next()?.parse().ok()?);
            fields.nth(usize::from(pointers) + 1)?;
            let senses = (0..senses).take(SENSES).map(|_| numbers.get(fields.next()?).copied());
            Some((word.to_owned(), senses.collect::<Option<Vec<_>>>()?))
        })?;
        // A quadruple has single words only.
        hierarchy.words = words.into_iter().filter(|(word, _)| !word.contains('_')).collect();
        let irregular = File::read(&folder.join(format!("{part}.exc")))?;
        for (form, base) in irregular.entries(|fields| fields.next().zip(fields.next()))? {
            if hierarchy.words.contains_key(base) {
                hierarchy.exceptions.insert(form.to_owned(), base.to_owned());
            }
        }
        Ok(hierarchy)
    }
}

/// One file of the database.
struct File {
    name: String,
    text: String,
}

impl File {
    fn read(path: &Path) -> Result<Self, AttachError> {
        Ok(Self { name: path.display().to_string(), text: read_text(path, None)? })
    }

    /// What `parse` makes of the fields of each line, except those of the licence, which are indented.
    fn entries<'a, Entry>(
        &'a self,
        parse: impl Fn(&mut std::str::SplitAsciiWhitespace<'a>) -> Option<Entry>,
    ) -> Result<Vec<Entry>, AttachError> {
        let fault = |line: &str| {
            let message = "this is not a WordNet entry, or it names a sense that the data file lacks";
            let place = Located::new(&self.name, &self.text, self.text.as_str().offset(line), message);
            Box::new(place.with_help("the folder must hold a whole WordNet database, with all files of one version"))
        };
        let lines = self.text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.starts_with("  "));
        let entries = lines.map(|line| parse(&mut line.split_ascii_whitespace()).ok_or_else(|| fault(line)));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        if entries.is_empty() {
            return Err(AttachError::Empty { file: self.name.clone(), what: "WordNet entries" });
        }
        Ok(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exception_goes_before_the_rules_and_is_no_base_itself() {
        let folder = tempfile::tempdir().unwrap();
        let verbs = ["put", "putt", "find", "found"];
        let lines = |line: fn(usize, &str) -> String| {
            (1..).zip(verbs).map(|(number, verb)| line(number, verb)).collect::<String>()
        };
        for part in ["noun", "verb"] {
            let write = |name: String, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
            write(
                format!("data.{part}"),
                &lines(|number, verb| format!("0{number} 0{number} v 01 {verb} 0 000 | x\n")),
            );
            write(format!("index.{part}"), &lines(|number, verb| format!("{verb} v 1 0 1 0 0{number}\n")));
            write(format!("{part}.exc"), "found find\nputting put\n");
        }
        let wordnet = WordNet::open(folder.path()).unwrap();
        let base = |form| verbs[usize::from(wordnet.senses(Part::Verb, form)[0].field) - 1];
        assert_eq!(["putting", "putted", "found", "founded"].map(base), ["put", "putt", "find", "found"]);
    }
}
