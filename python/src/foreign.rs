//! The trees of NLTK, Stanza and spaCy. They are known by their attributes, so that none of those need be installed.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString};
use treeshape::read::TreeText;

use crate::errors::bad_input;
use crate::tree::Tree;

/// The two ways in which other libraries hold a tree.
pub enum Foreign {
    /// Nodes with a label and children, in NLTK and Stanza.
    Nested,
    /// spaCy's documents and sentences, whose tokens know their heads.
    Parsed,
}

pub fn kind_of(item: &Bound<PyAny>) -> PyResult<Option<Foreign>> {
    let py = item.py();
    if item.hasattr(intern!(py, "sents"))? {
        return Ok(Some(Foreign::Parsed));
    }
    let has_children = item.is_instance_of::<PyList>() || item.hasattr(intern!(py, "children"))?;
    Ok((has_children && item.hasattr(intern!(py, "label"))?).then_some(Foreign::Nested))
}

/// Writes a tree of NLTK or Stanza, with a stack of its own, since a tree may be deep.
pub fn write_nested(tree: &Bound<PyAny>, text: &mut TreeText, place: &str) -> PyResult<()> {
    let py = tree.py();
    let refuse = |why| bad_input(py, format!("{place}: {why}"));
    let not_text = |why: PyErr| bad_input(py, format!("{place}: {why}"));
    let mut open: Vec<Bound<PyIterator>> = Vec::new();
    let mut next = Some(tree.clone());
    loop {
        match next {
            None => {
                text.close();
                open.pop();
            }
            Some(node) => match parts(&node, place)? {
                Node::Word(word) => text.word(word.to_str().map_err(not_text)?).map_err(refuse)?,
                Node::Tagged(word, tag) => {
                    text.open(&tag).and_then(|()| text.word(&word)).map_err(refuse)?;
                    text.close();
                }
                Node::Phrase(label, children) => {
                    text.open(label.to_str().map_err(not_text)?).map_err(refuse)?;
                    open.push(children);
                }
            },
        }
        let Some(children) = open.last_mut() else { return Ok(()) };
        next = children.next().transpose()?;
    }
}

enum Node<'py> {
    Word(Bound<'py, PyString>),
    /// The pair of a word and its tag, as NLTK's chunkers have it.
    Tagged(String, String),
    Phrase(Bound<'py, PyString>, Bound<'py, PyIterator>),
}

fn parts<'py>(node: &Bound<'py, PyAny>, place: &str) -> PyResult<Node<'py>> {
    let py = node.py();
    if let Ok(word) = node.cast::<PyString>() {
        return Ok(Node::Word(word.clone()));
    }
    let label = node.getattr_opt(intern!(py, "label"))?;
    if let Some(label) = label.as_ref().filter(|_| node.is_instance_of::<PyList>()) {
        return Ok(Node::Phrase(label.call0()?.str()?, node.try_iter()?));
    }
    if let Some((label, children)) = label.zip(node.getattr_opt(intern!(py, "children"))?) {
        let label = if label.is_none() { PyString::new(py, "") } else { label.str()? };
        // In Stanza, a word is a node without children.
        return Ok(if children.is_empty()? { Node::Word(label) } else { Node::Phrase(label, children.try_iter()?) });
    }
    match node.extract::<(String, String)>() {
        Ok((word, tag)) => Ok(Node::Tagged(word, tag)),
        Err(_) => Err(PyTypeError::new_err(format!("{place}: a word must be a string, not {}", node.get_type()))),
    }
}

/// The sentences of a spaCy document, or the one that a span is.
pub fn dependency_trees(item: &Bound<PyAny>, place: &str) -> PyResult<Vec<Tree>> {
    let py = item.py();
    if !item.getattr("doc")?.call_method1("has_annotation", ("DEP",))?.is_truthy()? {
        return Err(bad_input(py, format!("{place} has not been parsed; use a pipeline with a parser")));
    }
    let mut trees = Vec::new();
    if item.hasattr("root")? {
        trees.extend(sentence(item, place)?);
    } else {
        for span in item.getattr("sents")?.try_iter()? {
            trees.extend(sentence(&span?, place)?);
        }
    }
    Ok(trees)
}

/// `None` if it is all white space, which spaCy makes tokens of.
fn sentence(span: &Bound<PyAny>, place: &str) -> PyResult<Option<Tree>> {
    let number_of = |token: &Bound<PyAny>| token.getattr("i")?.extract::<usize>();
    let text_of = |token: &Bound<PyAny>, name: &str| token.getattr(name)?.extract::<String>();
    let mut words = Vec::new();
    for token in span.try_iter()? {
        let token = token?;
        if !token.getattr("is_space")?.is_truthy()? {
            words.push(token);
        }
    }
    let numbers = words.iter().map(number_of).collect::<PyResult<Vec<_>>>()?;
    let mut rows = Vec::new();
    for word in &words {
        // Its head is its nearest ancestor among the words; without one it is a root.
        let mut head = 0;
        for ancestor in word.getattr("ancestors")?.try_iter()? {
            if let Ok(found) = numbers.binary_search(&number_of(&ancestor?)?) {
                head = found + 1;
                break;
            }
        }
        let universal_tag = text_of(word, "pos_")?;
        let tag = if universal_tag.is_empty() { text_of(word, "tag_")? } else { universal_tag };
        let relation = if head == 0 { "root".to_owned() } else { text_of(word, "dep_")? };
        rows.push((text_of(word, "text")?, tag, head, relation));
    }
    if rows.is_empty() {
        return Ok(None);
    }
    let tree =
        treeshape::Tree::from_dependencies(rows).map_err(|why| bad_input(span.py(), format!("{place}: {why}")))?;
    Ok(Some(Tree::built(tree)))
}
