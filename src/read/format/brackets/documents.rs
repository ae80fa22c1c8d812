//! The marks with which a bracketed file starts a document: `<DOC>` and `# newdoc`.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::chunk::Chunk;
use crate::read::document::DocumentStart;

/// A mark that starts a document, or a tag that names the one just started.
static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let doc = r#"<DOC(?:\s(?:[^>]*?\b(?:doc)?id\s*=\s*["']?(?<id>[^"'>\s]+))?[^>]*)?>"#;
    let newdoc = r"^[ \t]*\#[ \t]*newdoc\b(?:[ \t]*id[ \t]*=[ \t]*(?<comment>[^\r\n]+))?";
    let name = r"<DOC(?:ID|NO)>\s*(?<name>[^<\s]+)";
    Regex::new(&format!("(?im-u){doc}|{newdoc}|{name}")).expect("a valid pattern")
});

/// Follows the marks through a file's chunks.
#[derive(Default)]
pub struct Marks {
    /// A document whose first tree is yet to come.
    waiting: Option<DocumentStart>,
    last_name: Option<String>,
}

impl Marks {
    /// The documents that start with one of this chunk's trees.
    pub fn starts_in(&mut self, chunk: &Chunk) -> Vec<DocumentStart> {
        let (mut starts, mut done) = (Vec::new(), 0);
        for (index, item) in chunk.items.iter().enumerate() {
            let range = item.text.range();
            self.read(chunk.text.get(done..range.start).unwrap_or_default());
            done = range.end;
            // Some files repeat a document's name before each of its trees.
            if let Some(start) =
                self.waiting.take().filter(|start| start.name.is_none() || start.name != self.last_name)
            {
                self.last_name.clone_from(&start.name);
                starts.push(DocumentStart { index, ..start });
            }
        }
        self.read(&chunk.text[done..]);
        starts
    }

    /// Takes note of the marks in the text between two trees.
    #[inline]
    fn read(&mut self, between: &[u8]) {
        // Nearly always it is a line break, which need not meet the pattern.
        if !between.iter().any(|byte| b"<#".contains(byte)) {
            return;
        }
        let text = |found: regex::bytes::Match| String::from_utf8_lossy(found.as_bytes()).trim().to_owned();
        for mark in MARK.captures_iter(between) {
            match (mark.name("name"), &mut self.waiting) {
                (Some(name), Some(start)) => start.name = Some(text(name)),
                (Some(_), None) => {}
                (None, _) => {
                    let name = mark.name("id").or(mark.name("comment")).map(text);
                    self.waiting = Some(DocumentStart { name, ..DocumentStart::default() });
                }
            }
        }
    }
}
