//! The part of a report that a reader of its page explores: a view of each measure in each category.

use serde::Serialize;

use super::{Cell, Panel, Table};

/// What the page shows of one measure in one category.
#[derive(Clone, Debug)]
pub struct View {
    /// The measure's name.
    pub measure: String,
    /// The category's name.
    pub category: String,
    /// The plot. Of its histograms, the page draws those that are named after the chosen groups.
    pub panel: Panel,
    /// Its numbers. A row that starts with a group's name is that group's, and a column `mean` is its mean.
    pub table: Table,
    /// A line on how to read them.
    pub hint: String,
    /// Its cell of the grid, when no group is chosen.
    pub score: Cell,
    /// Further plots, each of one group.
    pub group_panels: Vec<(usize, Panel)>,
    /// The numbers of all groups together.
    pub together: Option<Table>,
    /// The numbers of each pair. The first column runs from 0 to 1, and fills the grid when a pair is chosen.
    pub pairs: Vec<PairColumn>,
    pub constructions: Option<Constructions>,
    pub sentences: Vec<ShownSentence>,
    /// A line on what the view lacks.
    pub footnote: String,
}

impl View {
    /// A view of a measure in a category.
    pub fn new(measure: &str, category: &str, panel: Panel, table: Table, hint: impl Into<String>) -> Self {
        Self {
            measure: measure.to_owned(),
            category: category.to_owned(),
            panel,
            table,
            hint: hint.into(),
            score: Cell::Blank,
            group_panels: Vec::new(),
            together: None,
            pairs: Vec::new(),
            constructions: None,
            sentences: Vec::new(),
            footnote: String::new(),
        }
    }
}

/// One number of each pair of groups, in the order 0-1, 0-2, .., 1-2, ..
#[derive(Clone, Debug)]
pub struct PairColumn {
    pub name: String,
    pub values: PairValues,
}

#[derive(Clone, Debug)]
pub enum PairValues {
    Cells(Vec<Cell>),
    /// For very many pairs: the page keeps only the decimals that it shows. NaN is blank.
    Rounded {
        values: Vec<f64>,
        decimals: usize,
    },
}

/// How the groups' means split among constructions.
#[derive(Clone, Debug)]
pub struct Constructions {
    pub names: Vec<String>,
    /// A real phrase of each.
    pub examples: Vec<String>,
    /// For each group that has them: what each construction adds, and last the total, with the unnamed ones.
    pub amounts: Vec<Option<Vec<f64>>>,
    /// A line on how to read them.
    pub note: String,
}

/// A sentence, cut around the phrase that it is an example of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sentence {
    pub before: String,
    pub phrase: String,
    pub after: String,
    /// Its file's name and its line.
    pub place: String,
}

/// A group's sentence, with its value in a view.
#[derive(Clone, Debug)]
pub struct ShownSentence {
    pub group: usize,
    pub value: String,
    pub sentence: Sentence,
}

/// The address of a view, with none, one or two groups chosen.
#[derive(Clone, Debug, Serialize)]
pub struct Link {
    measure: String,
    category: String,
    groups: Vec<usize>,
}

impl Link {
    pub fn new(measure: &str, category: &str, groups: &[usize]) -> Self {
        Self { measure: measure.to_owned(), category: category.to_owned(), groups: groups.to_vec() }
    }
}

/// A table whose cells lead to views.
#[derive(Clone, Debug)]
pub struct LinkedTable {
    pub table: Table,
    /// The row and column of each cell that has a link.
    pub links: Vec<(usize, usize, Link)>,
}

/// What leads a reader to the views. By default there are only menus of their measures and categories.
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    /// The treebanks or groups, of which a reader can choose one or two.
    pub groups: Vec<String>,
    /// The order of the categories, where the views alone would not give it.
    pub categories: Vec<String>,
    /// The title of the grid of the views' scores; empty for no grid.
    pub grid_title: String,
    /// The notes under the grid when no group is chosen, and when a pair is.
    pub grid_notes: Vec<String>,
    pub pair_notes: Vec<String>,
    /// What a reader should know of all the numbers.
    pub caveats: Vec<String>,
    /// The folder of the groups' files, which the page leaves out of their names.
    pub folder: String,
    /// A table that comes before the grid.
    pub lead: Option<LinkedTable>,
    /// The view that is shown first, if not the first one.
    pub start: Option<Link>,
}

impl Explorer {
    /// A text as the page has it, with nothing of where its author keeps files.
    pub(super) fn without_folder(&self, text: &str) -> String {
        if std::path::Path::new(&self.folder).is_absolute() { text.replace(&self.folder, "") } else { text.to_owned() }
    }
}

/// A word of a report's tables, which the page explains under each table that has it.
#[derive(Clone, Debug, Serialize)]
pub struct Term {
    /// The word, as a heading has it, or a cell under `measure`, `category` or `metric`.
    pub name: String,
    /// What the page calls it.
    pub title: String,
    /// What it means.
    pub meaning: String,
}

impl Term {
    /// A term that the page calls by its name.
    pub fn new(name: impl Into<String>, meaning: impl Into<String>) -> Self {
        let name = name.into();
        Self { title: name.clone(), name, meaning: meaning.into() }
    }
}

/// A drawn tree for the page.
#[derive(Clone, Debug)]
pub struct Example {
    /// Why it is shown, and where it is from.
    pub caption: String,
    /// The drawing.
    pub svg: String,
}
