//! Trees for LaTeX's `forest` package.

use super::Drawing;
use crate::report::table::latex::escape;

/// One `forest` environment for each drawing. Marked labels are bold and boxed.
pub fn to_latex(drawings: &[Drawing]) -> String {
    let mut out = String::new();
    for Drawing { caption, items } in drawings {
        if !out.is_empty() {
            out.push('\n');
        }
        if !caption.is_empty() {
            out += &format!("% {caption}\n");
        }
        if items.is_empty() {
            continue;
        }
        out += "\\begin{forest}\n  for tree={parent anchor=south, child anchor=north, s sep=2mm}";
        let mut open: Vec<usize> = Vec::new();
        for (index, item) in items.iter().enumerate() {
            while open.pop_if(|last| Some(*last) != item.parent).is_some() {
                out.push(']');
            }
            let follows_tag = item.parent.is_some_and(|parent| items[parent].node == item.node);
            out += &if follows_tag { " ".to_owned() } else { format!("\n{}", "  ".repeat(open.len().min(40) + 1)) };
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
            out += &format!("[{{{text}}}{}", if item.marked { ", draw" } else { "" });
            open.push(index);
        }
        out += &format!("{}\n\\end{{forest}}\n", "]".repeat(open.len()));
    }
    out
}
