//! Arcs for a terminal. Each word has a line, so that a long sentence does not wrap.

use unicode_width::UnicodeWidthStr;

use super::Word;
use crate::report::draw::lanes::Lanes;

/// The upright line that joins a head to its dependents.
#[derive(Clone, Copy)]
struct Stem {
    first: usize,
    last: usize,
    /// From 1, counted leftward from the words; 0 for a word without dependents.
    lane: usize,
}

fn stems(words: &[Word]) -> Vec<Stem> {
    let depth = |place| std::iter::successors(Some(place), |&place: &usize| words[place].head).count();
    let mut deepest_first: Vec<usize> = (0..words.len()).collect();
    deepest_first.sort_by_cached_key(|&place| std::cmp::Reverse(depth(place)));
    let mut stems: Vec<Stem> = (0..words.len()).map(|place| Stem { first: place, last: place, lane: 0 }).collect();
    let mut lanes = Lanes::default();
    for place in deepest_first {
        // Until its own turn, a stem's lane is the first that lies outside those of its dependents.
        let Stem { first, last, lane } = stems[place];
        if lane > 0 {
            stems[place].lane = lanes.take(first..last + 1, lane);
        }
        if let Some(head) = words[place].head {
            let (own, above) = (stems[place], stems[head]);
            stems[head] =
                Stem { first: above.first.min(place), last: above.last.max(place), lane: above.lane.max(own.lane + 1) };
        }
    }
    stems
}

/// The lines to the left of each word. A stem that merely crosses a line is drawn unbroken over it.
fn margins(words: &[Word]) -> Vec<String> {
    let stems = stems(words);
    let width = 2 * stems.iter().map(|stem| stem.lane).max().unwrap_or(0) + 1;
    let column = |stem: &Stem| width - 2 * stem.lane - usize::from(stem.lane > 0);
    let mut rows = vec![vec![' '; width]; words.len()];
    for ((row, word), own) in rows.iter_mut().zip(words).zip(&stems) {
        row[column(word.head.map_or(own, |head| &stems[head]))..].fill('─');
        if word.head.is_some() {
            row[column(own) - 1] = '►';
        }
    }
    for (head, stem) in stems.iter().enumerate().filter(|(_, stem)| stem.lane > 0) {
        for place in stem.first..=stem.last {
            let [top, middle, bottom] = match words[place].head {
                Some(_) if place == head => ['┬', '┼', '┴'],
                above if place == head || above == Some(head) => ['┌', '├', '└'],
                _ => ['│'; 3],
            };
            rows[place][column(stem)] = match place {
                _ if place == stem.first => top,
                _ if place == stem.last => bottom,
                _ => middle,
            };
        }
    }
    rows.into_iter().map(String::from_iter).collect()
}

pub fn push_drawing(out: &mut String, words: &[Word]) {
    let cells = |word: &Word| {
        let relation = if word.marked { format!("«{}»", word.relation) } else { word.relation.clone() };
        [word.form.clone(), word.tag.clone(), relation, word.value.clone()]
    };
    let rows: Vec<[String; 4]> = words.iter().map(cells).collect();
    let widths: [usize; 4] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for (margin, row) in margins(words).into_iter().zip(&rows) {
        let mut line = margin + " ";
        for (cell, width) in row.iter().zip(widths) {
            line += cell;
            line += &" ".repeat(width + 2 - cell.width());
        }
        *out += line.trim_end();
        out.push('\n');
    }
}
