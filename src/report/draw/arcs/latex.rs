//! Arcs for LaTeX's `tikz-dependency` package.

use super::{Arc, Word, arcs, spacing};
use crate::report::draw::latex::width_in_ems;
use crate::report::table::latex::escape;

/// The height of one level of arcs, in ex.
const LEVEL: usize = 3;

/// In this package `\&` separates the words, so an ampersand needs another spelling.
fn cell(text: &str) -> String {
    format!("{{{}}}", escape(text).replace("\\&", "\\symbol{38}"))
}

/// One `dependency` environment. Marked arcs are thick, with bold labels.
pub fn push_drawing(out: &mut String, words: &[Word]) {
    let arcs = arcs(words);
    // The package pads each word, sets labels at 70%, and lets arcs slant.
    let widths: Vec<f64> =
        words.iter().map(|word| width_in_ems(&word.form).max(0.7 * width_in_ems(&word.tag)) * 0.8 + 0.6).collect();
    let spaces = spacing(&widths, &arcs, 0.0, |arc: &Arc| 0.7 * width_in_ems(&words[arc.dependent].relation) + 2.0);

    *out += "\\begin{dependency}[edge slant=3pt]\n  \\begin{deptext}\n   ";
    for (place, word) in words.iter().enumerate() {
        if place > 0 {
            *out += &format!(" \\&[{:.1}em]", spaces[place - 1]);
        }
        *out += &format!(" \\textit{}", cell(&word.form));
    }
    *out += " \\\\\n";
    let (tags, values): (Vec<&str>, Vec<&str>) =
        words.iter().map(|word| (word.tag.as_str(), word.value.as_str())).unzip();
    for row in [tags, values].iter().filter(|row| row.iter().any(|text| !text.is_empty())) {
        let cells: Vec<String> = row.iter().map(|text| format!("{{\\scriptsize{}}}", cell(text))).collect();
        *out += &format!("    {} \\\\\n", cells.join(" \\& "));
    }
    *out += "  \\end{deptext}\n";

    let style = |word: &Word, level: usize| {
        let mark = if word.marked { ", edge style={very thick}, label style={font=\\bfseries}" } else { "" };
        format!("[edge height={}ex{mark}]", LEVEL * level)
    };
    for Arc { head, dependent, level } in &arcs {
        let word = &words[*dependent];
        *out += &format!(
            "  \\depedge{}{{{}}}{{{}}}{}\n",
            style(word, *level),
            head + 1,
            dependent + 1,
            cell(&word.relation)
        );
    }
    let above_all = arcs.iter().map(|arc| arc.level).max().unwrap_or(0) + 2;
    for (place, word) in words.iter().enumerate().filter(|(_, word)| word.head.is_none()) {
        *out += &format!("  \\deproot{}{{{}}}{}\n", style(word, above_all), place + 1, cell(&word.relation));
    }
    *out += "\\end{dependency}\n";
}
