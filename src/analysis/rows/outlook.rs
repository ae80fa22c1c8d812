//! What must be known of a source before the first row is written, since it decides the columns.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::measure::Needs;
use crate::read::document::{DOCUMENT, FILE};
use crate::read::{
    Batch, Batches, Cleaning, Document, Entry, InputFile, ReadError, Scratch, Tally, TreeSource, Treebank,
    unpacked_extension,
};

/// The kind of a source's trees, and the keys of its documents.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// The most that its trees have.
    pub has: Needs,
    /// `document`, and then the others but `file`, in the order in which they were met.
    pub keys: Vec<String>,
}

/// The most text that is held while looking for the first tree.
const MOST_HELD: usize = 64 << 20;

impl Outlook {
    /// Looks as far as the first tree. Since a pipe can be read only once, the source is given back with what was
    /// taken from it.
    pub fn of(source: &dyn TreeSource) -> (Self, Resumed<'_>) {
        let mut outlook = Self { has: Needs::Phrases, keys: vec![DOCUMENT.to_owned()] };
        let (mut rest, mut held, mut weight) = (source.batches(), Vec::new(), 0);
        for next in rest.by_ref() {
            // An error is left for the real pass to report.
            let mut is_enough = true;
            if let Ok(batch) = &next {
                outlook.add_keys(batch.as_ref());
                weight += batch.weight();
                match first_tree_has(batch.as_ref()) {
                    Ok(Some(has)) => outlook.has = has,
                    Ok(None) => is_enough = weight > MOST_HELD,
                    Err(_) => {}
                }
            }
            held.push(next);
            if is_enough {
                break;
            }
        }
        (outlook, Resumed { source, begun: Mutex::new(Some(Box::new(held.into_iter().chain(rest)))) })
    }

    /// Also looks at the first file with each extension, since files of other formats may have more.
    pub fn try_other_formats(&mut self, treebank: &Treebank) {
        let mut extensions = HashSet::new();
        let is_first_of_its_kind = |file: &&InputFile| extensions.insert(unpacked_extension(Path::new(&file.name)));
        // The very first has been looked at, and a pipe can be read only once.
        for file in treebank.files().iter().filter(is_first_of_its_kind).skip(1).filter(|file| file.size().is_some()) {
            let (other, _) = Self::of(&Treebank::from_files(vec![file.clone()], treebank.options.clone()));
            self.has = self.has.max(other.has);
        }
    }

    /// Goes through a whole source for keys, without parsing it. An error is left for the real pass to report.
    pub fn find_all_keys(&mut self, source: &dyn TreeSource) {
        for batch in source.batches().map_while(Result::ok) {
            self.add_keys(batch.as_ref());
        }
    }

    /// Those of a document's keys that should have a column and have none.
    pub fn unknown_keys<'a>(&self, document: &'a Document) -> impl Iterator<Item = &'a str> {
        let is_known = |key: &str| key == FILE || self.keys.iter().any(|known| known.eq_ignore_ascii_case(key));
        document.keys().map(|(key, _)| key).filter(move |key| !is_known(key))
    }

    fn add_keys(&mut self, batch: &dyn Batch) {
        let mut last = None;
        for index in 0..batch.count() {
            let document = batch.origin(index).document;
            if !document.is_left_out && !last.is_some_and(|last| Arc::ptr_eq(last, document)) {
                let new: Vec<String> = self.unknown_keys(document).map(str::to_owned).collect();
                self.keys.extend(new);
            }
            last = Some(document);
        }
    }
}

fn first_tree_has(batch: &dyn Batch) -> Result<Option<Needs>, ReadError> {
    let mut scratch = Scratch::default();
    for index in 0..batch.count() {
        if let Entry::Tree(tree) = batch.entry(index, &mut scratch, &mut Tally::default())? {
            return Ok(Some(Needs::met_by(tree)));
        }
    }
    Ok(None)
}

/// A source whose first pass has been begun.
pub struct Resumed<'a> {
    source: &'a dyn TreeSource,
    begun: Mutex<Option<Batches<'a>>>,
}

impl TreeSource for Resumed<'_> {
    fn batches(&self) -> Batches<'_> {
        match self.begun.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(begun) => Box::new(begun.map(|batch| Ok(batch? as Box<dyn Batch>))),
            None => self.source.batches(),
        }
    }

    fn cleaning(&self) -> Cleaning {
        self.source.cleaning()
    }

    fn filter(&self) -> Option<String> {
        self.source.filter()
    }
}
