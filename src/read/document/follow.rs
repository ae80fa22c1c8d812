//! Follows the documents through one pass, gives them their keys, and leaves out those that are not wanted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DOCUMENT, Document, DocumentRules, DocumentStart, FILE, FOLDER, KeyError, Slip, composed};
use crate::read::format::Records;

/// A file with this many entries at most, and no mark of a document, is a fragment.
const FRAGMENT_ENTRIES: usize = 2;

/// The documents of one batch, each after the index of its first entry.
#[derive(Clone, Debug)]
pub struct DocumentRuns(Vec<(usize, Arc<Document>)>);

impl DocumentRuns {
    /// The document of one entry.
    #[inline]
    pub fn at(&self, index: usize) -> &Arc<Document> {
        let (_, document) = &self.0[self.0.partition_point(|(first, _)| *first <= index) - 1];
        document
    }
}

/// The documents of one pass over a treebank.
#[derive(Debug, Default)]
pub struct Documents {
    rules: DocumentRules,
    slips: Arc<[Slip]>,
    /// The folder that holds all the files.
    root: PathBuf,
    file: String,
    /// The documents that the file has marked.
    marks: u64,
    current: Option<Arc<Document>>,
    entries: u64,
    documents: u64,
    fragments: u64,
    /// How the first document would be named in a table.
    first: Option<String>,
    any_kept: bool,
    any_in_table: bool,
}

impl Documents {
    /// Starts on the files with these names.
    pub fn new<'a>(rules: &DocumentRules, files: impl Iterator<Item = &'a str>) -> Self {
        let folders = files.map(|file| Path::new(file).parent().unwrap_or(Path::new("")));
        let shared = |root: &'a Path, folder: &'a Path| {
            root.ancestors().find(|ancestor| folder.starts_with(ancestor)).unwrap_or(Path::new(""))
        };
        Self {
            rules: rules.clone(),
            slips: rules.table.iter().flat_map(|table| table.slips()).collect(),
            root: folders.reduce(shared).map(Path::to_owned).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// Call this before a file's first batch.
    pub fn start_file(&mut self, name: &str) {
        name.clone_into(&mut self.file);
        self.marks = 0;
        self.current = None;
    }

    /// The documents of the file's next records, after which there may be no more.
    pub fn assign(&mut self, records: &dyn Records, are_last: bool) -> Result<DocumentRuns, KeyError> {
        let starts = records.document_starts();
        let mut runs = Vec::new();
        if records.count() == 0 {
            return Ok(DocumentRuns(runs));
        }
        let is_short = are_last && records.count() <= FRAGMENT_ENTRIES;
        let is_fragment = self.current.is_none() && is_short && starts.iter().all(|start| start.keys_only);
        if starts.first().is_none_or(|start| start.index > 0) {
            let document = match &self.current {
                Some(document) => document.clone(),
                None => self.follow(&DocumentStart { keys_only: true, ..DocumentStart::default() }, is_fragment)?,
            };
            runs.push((0, document));
        }
        for start in starts {
            runs.push((start.index, self.follow(start, is_fragment)?));
        }
        self.entries += records.count() as u64;
        Ok(DocumentRuns(runs))
    }

    /// Call this after the last batch of the last file.
    pub fn finish(&self) -> Result<(), KeyError> {
        let Some(first) = &self.first else { return Ok(()) };
        if let Some(table) = self.rules.table.as_ref().filter(|_| !self.any_in_table) {
            let (table, example) = (table.name.clone(), table.example.clone());
            return Err(KeyError::NamesNoDocument { table, example, document: first.clone() });
        }
        for condition in &self.rules.only {
            condition.require_all_found()?;
        }
        if self.any_kept { Ok(()) } else { Err(KeyError::NoneKept) }
    }

    /// The document from this mark on.
    fn follow(&mut self, start: &DocumentStart, is_fragment: bool) -> Result<Arc<Document>, KeyError> {
        let goes_on = |current: &Arc<Document>| start.keys_only || start.name.as_ref() == Some(&current.name);
        let mut document = match self.current.take().filter(goes_on) {
            Some(current) => Document { keys: Vec::new(), gaps: Vec::new(), ..Document::clone(&current) },
            None => self.begin(start, is_fragment),
        };
        document.slips = self.slips.clone();
        document.first_entry_with_keys = self.entries + start.index as u64;
        let own_keys = [(FILE, self.file.clone()), (FOLDER, self.folder()), (DOCUMENT, document.name.clone())];
        document.keys = own_keys.map(|(key, value)| (key.to_owned(), value)).into();
        for (key, value) in &start.keys {
            document.set_key(key, value);
        }
        let misfit = self.add_keys_from_name(&mut document);
        self.add_keys_from_table(&mut document);

        let verdicts: Vec<Option<bool>> = self.rules.only.iter_mut().map(|only| only.test(&document)).collect();
        document.is_left_out = verdicts.contains(&Some(false));
        if !document.is_left_out {
            misfit?;
            for (condition, verdict) in self.rules.only.iter().zip(verdicts) {
                document.required_key(&condition.key)?;
                if verdict.is_none() {
                    document.number_key(&condition.key)?;
                }
            }
            self.any_kept = true;
        }
        self.first.get_or_insert_with(|| document.describe());
        Ok(self.current.insert(Arc::new(document)).clone())
    }

    fn begin(&mut self, start: &DocumentStart, is_fragment: bool) -> Document {
        self.marks += u64::from(!start.keys_only);
        let name = match &start.name {
            _ if start.keys_only => self.file.clone(),
            Some(name) => name.clone(),
            None => format!("{}#{}", self.file, self.marks),
        };
        let counter = if is_fragment { &mut self.fragments } else { &mut self.documents };
        let number = *counter;
        *counter += 1;
        Document { name, number, first_entry: self.entries + start.index as u64, is_fragment, ..Document::default() }
    }

    /// The file's folder, from the one that holds all the files down.
    fn folder(&self) -> String {
        let folder = Path::new(&self.file).parent().unwrap_or(Path::new(""));
        let below_root = folder.strip_prefix(&self.root).unwrap_or(folder);
        if below_root.as_os_str().is_empty() {
            return folder.file_name().map_or(".".to_owned(), |name| name.to_string_lossy().into_owned());
        }
        below_root.display().to_string()
    }

    fn add_keys_from_name(&self, document: &mut Document) -> Result<(), KeyError> {
        let Some(template) = &self.rules.names else { return Ok(()) };
        let misfit = || KeyError::DoesNotFit { file: self.file.clone(), template: template.text.clone() };
        for (key, value) in template.keys_of(&self.file).ok_or_else(misfit)? {
            document.set_key(key, &value);
        }
        Ok(())
    }

    /// A document's own row counts for more than its file's.
    fn add_keys_from_table(&mut self, document: &mut Document) {
        let Some(table) = &self.rules.table else { return };
        let names = table.name_for(&self.file).into_iter().chain([composed(&document.name)]);
        let rows: Vec<_> = names.filter_map(|name| table.row(&name)).collect();
        self.any_in_table |= !rows.is_empty();
        document.gaps.push(if rows.is_empty() {
            format!("the first column of {} does not name it", table.name)
        } else {
            format!("its row in {} has no such value", table.name)
        });
        for (key, value) in rows.into_iter().flatten() {
            document.set_key(key, value);
        }
    }
}
