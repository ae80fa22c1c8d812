//! EVALB's report, to the byte, since scripts cut it by position.

use std::io::Write;

use super::sentence::{Row, Status};

const RULE: usize = 76;

/// The sums over a run's sentences.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// All sentences.
    pub sentences: usize,
    /// Those in error, which no score counts.
    pub errors: usize,
    /// Those without a parse, which no score counts either.
    pub skipped: usize,
    complete: usize,
    uncrossed: usize,
    hardly_crossed: usize,
    sums: Row,
}

impl Totals {
    pub(super) fn add(&mut self, row: &Row) {
        let valid = row.status == Status::Valid;
        self.merge(&Self {
            sentences: 1,
            errors: usize::from(row.status == Status::Error),
            skipped: usize::from(row.status == Status::Skipped),
            complete: usize::from(valid && row.matched == row.gold && row.matched == row.test),
            uncrossed: usize::from(valid && row.crossing == 0),
            hardly_crossed: usize::from(valid && row.crossing <= 2),
            sums: if valid { *row } else { Row::default() },
        });
    }

    pub(super) fn merge(&mut self, other: &Self) {
        macro_rules! add {
            ($($($field:ident).+),*) => { $(self.$($field).+ += other.$($field).+;)* };
        }
        add!(sentences, errors, skipped, complete, uncrossed, hardly_crossed);
        add!(sums.matched, sums.gold, sums.test, sums.crossing, sums.words, sums.right_tags);
    }

    fn section(&self, title: &str) -> String {
        let Row { matched, gold, test, crossing, words, right_tags, .. } = self.sums;
        let valid = self.sentences - self.errors - self.skipped;
        let (recall, precision) = (percent(matched, gold), percent(matched, test));
        let counts = [
            ("Number of sentence", self.sentences),
            ("Number of Error sentence", self.errors),
            ("Number of Skip  sentence", self.skipped),
            ("Number of Valid sentence", valid),
        ];
        let scores = [
            ("Bracketing Recall", recall),
            ("Bracketing Precision", precision),
            ("Bracketing FMeasure", 2.0 * precision * recall / (precision + recall)),
            ("Complete match", percent(self.complete, valid)),
            ("Average crossing", crossing as f64 / valid.max(1) as f64),
            ("No crossing", percent(self.uncrossed, valid)),
            ("2 or less crossing", percent(self.hardly_crossed, valid)),
            ("Tagging accuracy", percent(right_tags, words)),
        ];
        let counts = counts.map(|(name, count)| format!("{name:26}= {count:6}\n"));
        let scores = scores.map(|(name, score)| format!("{name:26}= {score:6.2}\n").replace("   NaN", "  -nan"));
        format!("\n-- {title} --\n{}{}", counts.concat(), scores.concat())
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { 100.0 * part as f64 / whole as f64 }
}

pub fn heading() -> String {
    format!(
        "  Sent.                        Matched  Bracket   Cross        Correct Tag\n \
         ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy\n{}\n",
        "=".repeat(RULE)
    )
}

pub fn push_row(
    out: &mut Vec<u8>,
    number: u64,
    &Row { length, status, matched, gold, test, crossing, words, right_tags }: &Row,
) {
    let (status, recall, precision, tags) =
        (status as u8, percent(matched, gold), percent(matched, test), percent(right_tags, words));
    let _ = writeln!(
        out,
        "{number:4}  {length:3}    {status}  {recall:6.2} {precision:6.2}   {matched:3}    {gold:3}  {test:3}    {crossing:3}   \
         {words:4}  {right_tags:4}   {tags:6.2}"
    );
}

pub fn summary([all, short]: &[Totals; 2], cutoff: i32) -> String {
    let Row { matched, gold, test, crossing, words, right_tags, .. } = all.sums;
    let mut text = "=".repeat(RULE) + "\n";
    if gold > 0 && test > 0 {
        let (recall, precision) = (percent(matched, gold), percent(matched, test));
        text += &format!("{:16}{recall:6.2} {precision:6.2} {matched:6} {gold:5} {test:5}  {crossing:5}", "");
    }
    text += &format!("  {words:5} {right_tags:5}   {:6.2}\n=== Summary ===\n", percent(right_tags, words));
    text + &all.section("All") + &short.section(&format!("len<={cutoff}"))
}
