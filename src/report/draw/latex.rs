//! Trees for LaTeX: `forest` for phrases, plain TikZ where their branches cross, and `tikz-dependency` for arcs.

use super::{Drawing, Item, Picture, arcs, crossing};
use crate::report::font;
use crate::report::table::latex::escape;

/// The height of one level of a tree with gaps, in em.
const LEVEL: f64 = 2.6;

/// One environment for each drawing. Marked labels are bold and boxed.
pub fn to_latex(drawings: &[Drawing]) -> String {
    let mut out = String::new();
    for Drawing { caption, picture } in drawings {
        if !out.is_empty() {
            out.push('\n');
        }
        if !caption.is_empty() {
            out += &format!("% {caption}\n");
        }
        match picture {
            Picture::Nothing => {}
            Picture::Phrases(items) => push_forest(&mut out, items),
            Picture::Crossing(items) => push_crossing(&mut out, items),
            Picture::Arcs(words) => arcs::latex::push_drawing(&mut out, words),
        }
    }
    out
}

/// The width of a text in our own font, which is wider than those usual in LaTeX.
pub fn width_in_ems(text: &str) -> f64 {
    font::width(text, 1.0)
}

fn label(item: &Item) -> String {
    let mut text = escape(&item.text);
    if item.is_word {
        text = format!("\\textit{{{text}}}");
    }
    if item.marked {
        text = format!("\\textbf{{{text}}}");
    }
    if !item.value.is_empty() {
        text += &format!("$_{{{}}}$", item.value);
    }
    text
}

fn frame(item: &Item) -> &'static str {
    if item.marked { ", draw" } else { "" }
}

fn push_forest(out: &mut String, items: &[Item]) {
    *out += "\\begin{forest}\n  for tree={parent anchor=south, child anchor=north, s sep=2mm}";
    let mut open: Vec<usize> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        while open.pop_if(|last| Some(*last) != item.parent).is_some() {
            out.push(']');
        }
        let follows_tag = item.parent.is_some_and(|parent| items[parent].node == item.node);
        *out += &if follows_tag { " ".to_owned() } else { format!("\n{}", "  ".repeat(open.len().min(40) + 1)) };
        *out += &format!("[{{{}}}{}", label(item), frame(item));
        open.push(index);
    }
    *out += &format!("{}\n\\end{{forest}}\n", "]".repeat(open.len()));
}

fn push_crossing(out: &mut String, items: &[Item]) {
    let reach = |item: &Item| {
        let half = (1.1 * width_in_ems(&item.text) + 0.7 * width_in_ems(&item.value)) / 2.0;
        (half, half)
    };
    let places = crossing::lay_out(items, reach, 0.6).places;
    *out += "\\begin{tikzpicture}[x=1em, y=1em, every node/.style={anchor=base, inner sep=2pt, text height=1.6ex, text depth=0.3ex}]\n";
    for (index, (item, place)) in items.iter().zip(&places).enumerate() {
        let (x, y) = (place.centre, LEVEL * place.height as f64);
        *out += &format!("  \\node[name=n{index}{}] at ({x:.1},{y:.1}) {{{}}};\n", frame(item), label(item));
    }
    for (index, place) in places.iter().enumerate().filter(|(_, place)| !place.children.is_empty()) {
        let bar = LEVEL * place.height as f64 - 0.9;
        *out += &format!("  \\draw (n{index}) -- ({:.1},{bar:.1})", place.centre);
        for &child in &place.children {
            *out += &format!(" (n{child}) -- ({:.1},{bar:.1})", places[child].centre);
        }
        for (left, right) in crossing::bar(&places, place, 0.25) {
            *out += &format!(" ({left:.1},{bar:.1}) -- ({right:.1},{bar:.1})");
        }
        *out += ";\n";
    }
    *out += "\\end{tikzpicture}\n";
}
