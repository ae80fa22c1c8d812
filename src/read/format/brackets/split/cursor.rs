//! The state of a scan, which is carried from one buffer to the next.

use super::Passed;
use super::margin::Roots;

/// All that the scan knows at one place in the file, so that it can go on from there.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub at: usize,
    pub(super) line: u64,
    /// Negative when the line began in an earlier chunk.
    pub line_start: isize,
    pub(super) line_is_blank: bool,
    /// How far the last tree that began a line was indented.
    pub(super) indent: Option<usize>,
    /// The wrapper label that all trees so far share.
    pub(super) wrapper: Option<Vec<u8>>,
    pub(super) seen_a_tree: bool,
    /// Whether wrapped trees have `(` at the margin inside them; `None` before the first sound one.
    pub(super) margin_inside: Option<bool>,
    /// Whether the last thing before this buffer was a `)`.
    pub(super) starts_after_close: bool,
    /// The rest of a broken tree is being passed over.
    pub(super) recovering: bool,
    pub(super) roots: Roots,
    /// Whether the file's trees have many lines, and do not indent them.
    pub(super) is_unindented: bool,
    /// The end of the last tree that swallowed others. Before it, no tree reaches past the start of the next.
    pub(super) suspect_until: usize,
    /// Whether prose on this line leads up to a tree here.
    pub(super) follows_prose: bool,
    /// What has been passed over since the last item.
    pub(super) passed: Passed,
}

impl Cursor {
    /// The same place, once all text before it has been cut off.
    pub fn rebased(self, cut_off: &[u8]) -> Self {
        let starts_after_close = cut_off.trim_ascii_end().last().map_or(self.starts_after_close, |&byte| byte == b')');
        let suspect_until = self.suspect_until.saturating_sub(self.at);
        Self { at: 0, suspect_until, line_start: self.line_start - self.at as isize, starts_after_close, ..self }
    }

    pub const START: Self = Self {
        at: 0,
        line: 1,
        line_start: 0,
        line_is_blank: true,
        indent: None,
        wrapper: None,
        seen_a_tree: false,
        margin_inside: None,
        starts_after_close: false,
        recovering: false,
        roots: Roots::NONE,
        is_unindented: false,
        suspect_until: 0,
        follows_prose: false,
        passed: Passed::NOTHING,
    };
}
