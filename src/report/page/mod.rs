//! `report.html`: one file that needs no network.
//!
//! The findings, tables and figures are plain HTML. The views are data, from which the scripts make the part of the
//! page that one explores.

mod data;
mod tables;

use std::path::Path;

use super::svg::escape;
use super::{Example, Report};
use crate::parallel;

const STYLE: &str = include_str!("style.css");
const EXPLORER: &str = include_str!("explorer.html");
const SCRIPTS: [&str; 5] = [
    include_str!("dom.js"),
    include_str!("plot.js"),
    include_str!("save.js"),
    include_str!("view.js"),
    include_str!("main.js"),
];

/// Nothing may be fetched. A PNG is saved by way of a blob.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src blob: data:";

fn paragraphs(class: &str, lines: &[String]) -> String {
    lines.iter().map(|line| format!("<p class=\"{class}\">{}</p>\n", escape(line))).collect()
}

/// A line with each absolute path in it cut to the file's name.
fn without_paths(line: &str) -> String {
    fn shortened(word: &str) -> &str {
        let path = Path::new(word);
        let is_path = path.is_absolute() && path.components().count() > 2;
        path.file_name().and_then(|name| name.to_str()).filter(|_| is_path).unwrap_or(word)
    }
    line.split(' ').map(shortened).collect::<Vec<_>>().join(" ")
}

impl Report {
    /// A note or caption as the page has it: with titles for names such as `rogers_j`, unless they follow a flag.
    fn in_page_words(&self, text: &str) -> String {
        let (text, mut worded) = (self.explorer.without_folder(text), String::new());
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let mut follows_flag = false;
        for piece in text.split_inclusive(|letter| !is_in_name(letter)) {
            let name = piece.trim_end_matches(|letter| !is_in_name(letter));
            let term = self.glossary.iter().find(|term| term.name == name && name.contains('_') && !follows_flag);
            worded.extend([term.map_or(name, |term| &term.title), &piece[name.len()..]]);
            follows_flag = name.starts_with("--") && piece.ends_with(' ');
        }
        worded
    }
}

/// A heading and its body, or nothing if the body is empty.
fn section(heading: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("<h2>{heading}</h2>\n{body}") }
}

fn picture(name: &str, caption: &str, svg: &str) -> String {
    let caption =
        if caption.is_empty() { String::new() } else { format!("<figcaption>{}</figcaption>", escape(caption)) };
    let name = escape(name);
    format!(
        "<figure class=\"picture fitted\" data-name=\"{name}\">{caption}<div class=\"scroll\">{svg}</div></figure>\n"
    )
}

fn figures(report: &Report) -> String {
    let shown = report.figures.iter().filter(|figure| figure.on_page || report.views.is_empty());
    parallel::map(shown, |figure| picture(&figure.name, "", &figure.to_svg(""))).concat()
}

fn examples(report: &Report) -> String {
    let one = |(number, tree): (u32, &Example)| {
        picture(&format!("example-{number}"), &without_paths(&tree.caption), &tree.svg)
    };
    (1..).zip(&report.examples).map(one).collect()
}

/// For a notebook, which has a style of its own.
pub fn fragment(report: &Report) -> String {
    const STYLE: &str = ".treeshape .low::after { content: '▼' } .treeshape .high::after { content: '▲' } \
                         .treeshape figure { margin: 1em 0 } .treeshape svg { max-width: 100%; height: auto }";
    let main_figure = report.figures.iter().find(|figure| figure.on_page).or(report.figures.first());
    let parts = [
        paragraphs("finding", &report.findings),
        tables::render(&report.display, report),
        main_figure.map(|figure| picture(&figure.name, "", &figure.to_svg(""))).unwrap_or_default(),
    ];
    let (parts, signature) = (parts.concat(), escape(report.signature.as_str()));
    format!("<div class=\"treeshape\"><style>{STYLE}</style>\n{parts}<p><code>{signature}</code></p></div>\n")
}

pub fn render(report: &Report) -> String {
    let (data, figures) = parallel::join(|| data::element(report), || figures(report));
    let (printed, appendix) = (tables::render(&report.display, report), tables::render(&report.appendix, report));
    // The first table is the explorer's grid, if there is one.
    let (first_tables, last_tables) =
        if report.explorer.grid_title.is_empty() { (printed, appendix) } else { (String::new(), printed + &appendix) };
    let main = [
        paragraphs("finding", &Vec::from_iter(report.findings.iter().map(|line| report.in_page_words(line)))),
        first_tables,
        EXPLORER.to_owned(),
        section("Figures", &figures),
        section("Examples", &examples(report)),
        section("Tables", &last_tables),
    ]
    .concat();
    let (title, signature) =
        (escape(&report.explorer.without_folder(&report.title)), escape(report.signature.as_str()));
    let preamble: Vec<String> = report.preamble.iter().map(|line| without_paths(line)).collect();
    let (preamble, scripts) = (paragraphs("note", &preamble), SCRIPTS.join("\n"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{main}</main>
<footer>
{preamble}<p class="note">Signature, to quote with these numbers: <code>{signature}</code></p>
</footer>
{data}
<script type="module">
{scripts}</script>
</body>
</html>
"#
    )
}
