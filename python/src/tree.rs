//! Single trees, and the iterator over a treebank's.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use treeshape::api::{self, Input, ReadRequest};
use treeshape::measure::Measure;
use treeshape::read::{Dialect, Document, InputFile};
use treeshape::tree::Step;

use crate::commands::Call;
use crate::errors::{bad_input, exception, usage};
use crate::work::Work;

/// How many trees are read each time that the interpreter is let go.
const TREES_AT_ONCE: usize = 512;

/// A leaf's place, tag, word, head and relation.
type PickledLeaf = (usize, String, String, Option<usize>, String);
/// The leaves, the spans and the dialect's name.
type Pickled = (Vec<PickledLeaf>, Vec<(usize, usize, String)>, String);

/// A cleaned tree. `Tree(x)` makes one from a bracket string, or from a tree of NLTK, Stanza or spaCy.
#[pyclass(module = "treeshape", frozen)]
#[derive(Clone)]
pub struct Tree {
    tree: Arc<treeshape::Tree>,
    dialect: Arc<Dialect>,
    /// Its document and line, if it was read.
    origin: Option<(Arc<Document>, u64)>,
}

impl Tree {
    pub fn built(tree: treeshape::Tree) -> Self {
        Self { dialect: treeshape::read::dialect_suiting(&tree), tree: Arc::new(tree), origin: None }
    }

    pub fn inner(&self) -> &treeshape::Tree {
        &self.tree
    }

    pub fn dialect(&self) -> &Arc<Dialect> {
        &self.dialect
    }
}

#[pymethods]
impl Tree {
    #[new]
    #[pyo3(signature = (source, /, **keywords))]
    fn new<'py>(py: Python<'py>, source: &Bound<PyAny>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        let mut trees = open(py, "Tree", source, keywords)?;
        match (trees.__next__(py)?, trees.__next__(py)?) {
            (Some(tree), None) => Ok(tree),
            _ => Err(bad_input(py, "Tree() takes one tree; treeshape.read gives many".to_owned())),
        }
    }

    /// A tree from words and spans `(start, end)` or `(start, end, label)`. Words are counted from 0, and `end` is
    /// past the last. The span of the whole sentence is implied.
    #[staticmethod]
    #[pyo3(signature = (words, spans, tags = None))]
    fn from_spans(py: Python, words: Vec<String>, spans: &Bound<PyAny>, tags: Option<Vec<String>>) -> PyResult<Self> {
        let mut labelled = Vec::new();
        for (index, span) in spans.try_iter()?.enumerate() {
            let span = span?;
            let parts: Vec<Bound<PyAny>> = span.try_iter().and_then(Iterator::collect).unwrap_or_default();
            let parsed = match &parts[..] {
                [start, end] => start.extract().and_then(|start| Ok((start, end.extract()?, String::new()))).ok(),
                [start, end, label] => {
                    start.extract().and_then(|start| Ok((start, end.extract()?, label.extract()?))).ok()
                }
                _ => None,
            };
            let wrong =
                || bad_input(py, format!("spans[{index}] is {span:?}, not (start, end) or (start, end, label)"));
            labelled.push(parsed.ok_or_else(wrong)?);
        }
        if let Some(index) = words.iter().position(|word| word.trim().is_empty()) {
            return Err(bad_input(py, format!("words[{index}] is blank")));
        }
        let tree = if tags.is_none() && labelled.iter().all(|(.., label)| label.is_empty()) {
            treeshape::Tree::from_spans(&words, labelled.into_iter().map(|(start, end, _)| (start, end)))
        } else {
            let tags = tags.unwrap_or_else(|| vec![String::new(); words.len()]);
            if tags.len() != words.len() {
                return Err(bad_input(py, format!("there are {} words but {} tags", words.len(), tags.len())));
            }
            treeshape::Tree::from_labelled_spans(&tags.into_iter().zip(words).collect::<Vec<_>>(), labelled)
        };
        tree.map(Self::built).map_err(|why| bad_input(py, why.to_string()))
    }

    /// The words, in the order of the sentence.
    #[getter]
    fn words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.tree.words().collect::<Vec<_>>())
    }

    /// Each word's tag.
    #[getter]
    fn tags(&self) -> Vec<&str> {
        self.tree.leaves_in_order().map(|leaf| self.tree.label(leaf)).collect()
    }

    /// In a dependency tree, the index of each word's head, with None for a root. Otherwise None.
    #[getter]
    fn heads(&self) -> Option<Vec<Option<usize>>> {
        self.tree.has_heads().then(|| self.tree.head_places().collect())
    }

    /// In a dependency tree, each word's relation to its head. Otherwise None.
    #[getter]
    fn relations(&self) -> Option<Vec<&str>> {
        self.tree.has_heads().then(|| self.tree.leaves_in_order().map(|leaf| self.tree.relation(leaf)).collect())
    }

    /// Each phrase as `(start, end, label)`, from the top down. One with a gap runs from its first word to its last.
    #[getter]
    fn spans(&self) -> Vec<(usize, usize, &str)> {
        let tree = &*self.tree;
        let end =
            |phrase| if tree.has_gaps() { tree.places(phrase).max().unwrap_or(0) + 1 } else { tree.span(phrase).end };
        tree.phrases().map(|phrase| (tree.place(phrase), end(phrase), tree.label(phrase))).collect()
    }

    /// The label of the root.
    #[getter]
    fn label(&self) -> &str {
        self.tree.label(self.tree.root())
    }

    /// The id that the treebank gives it, or the empty string.
    #[getter]
    fn id(&self) -> &str {
        self.tree.id()
    }

    /// The name of its document, if it was read.
    #[getter]
    fn document(&self) -> Option<&str> {
        self.origin.as_ref().map(|(document, _)| document.name.as_str())
    }

    /// The line on which it opens, if it was read.
    #[getter]
    fn line(&self) -> Option<u64> {
        self.origin.as_ref().map(|(_, line)| *line)
    }

    /// The value of a measure of whole trees, or None where it is undefined.
    fn measure(&self, py: Python, name: &str) -> PyResult<Option<f64>> {
        let measure = Measure::named(name).map_err(|error| usage(py, error.to_string()))?;
        Ok(measure.of_tree(&self.tree, &self.dialect))
    }

    /// The same tree in NLTK, which has no gaps: the children of a phrase stand in the order of their first words.
    fn to_nltk<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (class, tree) = (py.import("nltk")?.getattr("Tree")?, &*self.tree);
        let (mut above, mut children) = (Vec::new(), PyList::empty(py));
        for step in tree.walk(tree.root()) {
            match step {
                Step::Open(_) => above.push(std::mem::replace(&mut children, PyList::empty(py))),
                Step::Leaf(leaf) if tree.label(leaf).is_empty() && !above.is_empty() => {
                    children.append(tree.word(leaf))?
                }
                Step::Leaf(leaf) => children.append(class.call1((tree.label(leaf), vec![tree.word(leaf)]))?)?,
                Step::Close(phrase) => {
                    let closed = class.call1((tree.label(phrase), &children))?;
                    children = above.pop().expect("a phrase that closes was opened");
                    children.append(closed)?;
                }
            }
        }
        children.get_item(0)
    }

    /// Pickles as the arguments of `_restore`.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let tree = &*self.tree;
        if Dialect::built_in(self.dialect.name()).is_none() {
            return Err(bad_input(py, "a tree of a dialect file cannot be pickled; send its path instead".to_owned()));
        }
        let leaf = |leaf| {
            let head = tree.has_heads().then(|| tree.head(leaf).map_or(0, |head| tree.place(head) + 1));
            (
                tree.place(leaf),
                tree.label(leaf).to_owned(),
                tree.word(leaf).to_owned(),
                head,
                tree.relation(leaf).to_owned(),
            )
        };
        let below_wrapper = tree.phrases().skip(usize::from(tree.root_is_wrapper()));
        let spans =
            below_wrapper.map(|phrase| (tree.span(phrase).start, tree.span(phrase).end, tree.label(phrase).to_owned()));
        let pickled = (tree.leaves().map(leaf).collect(), spans.collect(), self.dialect.name().to_owned());
        Ok((py.get_type::<Self>().getattr("_restore")?, pickled))
    }

    #[staticmethod]
    fn _restore(
        py: Python,
        mut leaves: Vec<PickledLeaf>,
        spans: Vec<(usize, usize, String)>,
        dialect: &str,
    ) -> PyResult<Self> {
        let tree = if leaves.iter().any(|(_, _, _, head, _)| head.is_some()) {
            leaves.sort();
            let rows =
                leaves.into_iter().map(|(_, tag, word, head, relation)| (word, tag, head.unwrap_or(0), relation));
            treeshape::Tree::from_dependencies(rows)
        } else {
            let (places, leaves): (Vec<_>, Vec<_>) =
                leaves.into_iter().map(|(place, tag, word, ..)| (place, (tag, word))).unzip();
            let closed = treeshape::Tree::from_labelled_spans(&leaves, spans);
            closed.and_then(|tree| if places.is_sorted() { Ok(tree) } else { tree.with_places(&places) })
        };
        let built = Self::built(tree.map_err(|why| bad_input(py, why.to_string()))?);
        Ok(Self { dialect: Dialect::built_in(dialect).unwrap_or(built.dialect), ..built })
    }

    fn __len__(&self) -> usize {
        self.tree.leaf_count()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.tree == other.tree
    }

    fn __str__(&self) -> String {
        self.tree.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<treeshape.Tree {}>", self.tree)
    }

    fn _repr_svg_(&self) -> Option<String> {
        let file = InputFile::of_trees("tree", [Some(self.inner().clone())].into(), self.dialect.clone());
        let mut request = api::draw::Request::default();
        request.read.keep_punct = self.tree.has_heads();
        request.run(&Input::in_memory("tree", vec![file])).ok().map(|drawn| drawn.svg())
    }
}

/// The iterator of `read`.
#[pyclass(module = "treeshape")]
pub struct Trees {
    reader: Arc<Mutex<treeshape::read::Trees>>,
    ready: VecDeque<api::Result<Tree>>,
    work: Work,
}

/// A treebank's cleaned trees, one at a time and in flat memory. Failed parses and empty trees are passed over.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn read<'py>(py: Python<'py>, source: &Bound<PyAny>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Trees> {
    open(py, "read", source, keywords)
}

/// The reading flags alone. Unlike that part of other requests, it refuses any other.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct OnlyReading {
    #[serde(flatten)]
    read: ReadRequest,
}

fn open<'py>(
    py: Python<'py>,
    name: &'static str,
    source: &Bound<PyAny>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Trees> {
    let call = Call::new(py, name, keywords)?;
    let OnlyReading { mut read } = call.keywords.request()?;
    call.watch(&mut read);
    let input = call.sources.one(source, "trees")?;
    let reader = py.detach(|| read.open(&input)).map_err(|error| exception(py, error))?.trees();
    Ok(Trees { reader: Arc::new(Mutex::new(reader)), ready: VecDeque::new(), work: call.keywords.work })
}

fn read_more(reader: &mut treeshape::read::Trees) -> VecDeque<api::Result<Tree>> {
    let mut trees = VecDeque::new();
    while trees.len() < TREES_AT_ONCE
        && let Some(tree) = reader.next()
    {
        trees.push_back(tree.map_err(api::Error::from).map(|tree| {
            let origin = reader.origin().expect("a tree was just read");
            let dialect = origin.file.dialect.clone();
            Tree { tree: Arc::new(tree), dialect, origin: Some((origin.document.clone(), origin.line)) }
        }));
    }
    trees
}

#[pymethods]
impl Trees {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Tree>> {
        if self.ready.is_empty() {
            let reader = self.reader.clone();
            self.ready =
                self.work.run(py, move || Ok(read_more(&mut reader.lock().unwrap_or_else(PoisonError::into_inner))))?;
        }
        self.ready.pop_front().transpose().map_err(|error| exception(py, error))
    }
}
