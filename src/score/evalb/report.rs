//! EVALB's report, to the byte, since scripts cut it by position.

#[cfg(feature = "cli")]
use super::Summary;
use super::sentence::{Row, Status};
use super::{Parameters, Spmrl};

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
    /// Valid ones without a word. The SPMRL variant makes these of sentences whose lengths differ.
    pub unscored: usize,
    complete: usize,
    uncrossed: usize,
    hardly_crossed: usize,
    sums: Row,
}

impl Totals {
    pub(super) fn add(&mut self, row: &Row) {
        let valid = matches!(row.status, Status::Valid | Status::Unparsed);
        self.merge(&Self {
            sentences: 1,
            errors: usize::from(row.status == Status::Error),
            skipped: usize::from(row.status == Status::Skipped),
            unscored: usize::from(row.status == Status::Valid && row.words == 0),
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
        add!(sentences, errors, skipped, unscored, complete, uncrossed, hardly_crossed);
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
            ("Bracketing FMeasure", f_measure(precision, recall)),
            ("Complete match", percent(self.complete, valid)),
            ("Average crossing", crossing as f64 / valid.max(1) as f64),
            ("No crossing", percent(self.uncrossed, valid)),
            ("2 or less crossing", percent(self.hardly_crossed, valid)),
            ("Tagging accuracy", percent(right_tags, words)),
        ];
        let counts = counts.map(|(name, count)| format!("{name:26}= {count:6}\n"));
        let scores = scores.map(|(name, score)| format!("{name:26}= {}\n", two_places(score)));
        format!("\n-- {title} --\n{}{}", counts.concat(), scores.concat())
    }

    /// The SPMRL variant's one line. It has recall and precision under each other's names.
    #[cfg(feature = "cli")]
    fn compact(&self, test_file: &str) -> String {
        let Row { matched, gold, test, words, right_tags, .. } = self.sums;
        let unparsed = self.errors + self.skipped;
        let (recall, precision) = (percent(matched, gold), percent(matched, test));
        let scores = [
            ("F1", f_measure(precision, recall)),
            ("Prec", recall),
            ("Rec", precision),
            ("POS", percent(right_tags, words)),
            ("EX", percent(self.complete, self.sentences - unparsed)),
        ];
        let scores = scores.map(|(name, score)| format!("{name}: {} %\t", two_places(score))).concat();
        format!("{scores}Unparsed: {unparsed:6}\tSent: {:6}\tfile: {test_file}\n", self.sentences)
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { 100.0 * part as f64 / whole as f64 }
}

fn f_measure(precision: f64, recall: f64) -> f64 {
    2.0 * precision * recall / (precision + recall)
}

/// As `printf("%6.2f")` does, also for 0/0.
fn two_places(score: f64) -> String {
    if score.is_nan() { "  -nan".to_owned() } else { format!("{score:6.2}") }
}

pub fn heading() -> String {
    format!(
        "  Sent.                        Matched  Bracket   Cross        Correct Tag\n \
         ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy\n{}\n",
        "=".repeat(RULE)
    )
}

/// Appends a text, right-aligned.
#[inline]
fn push_padded(out: &mut Vec<u8>, width: usize, text: &str) {
    out.extend(std::iter::repeat_n(b' ', width.saturating_sub(text.len())).chain(text.bytes()));
}

/// As `printf("%6.2f")` does. The exact conversion is slow, and needed only near a tie.
fn push_percent(out: &mut Vec<u8>, part: usize, whole: usize) {
    let (value, hundredths) = (percent(part, whole), (20_000 * part + whole) / (2 * whole).max(1));
    if whole > 1 << 20 || (20_000 * part + whole).is_multiple_of(2 * whole.max(1)) && part > 0 {
        return out.extend(format!("{value:6.2}").bytes());
    }
    push_padded(out, 3, itoa::Buffer::new().format(hundredths / 100));
    out.extend([b'.', b'0' + (hundredths / 10 % 10) as u8, b'0' + (hundredths % 10) as u8]);
}

pub fn push_row(out: &mut Vec<u8>, number: u64, row: &Row) {
    let count = |out: &mut Vec<u8>, width, count: usize, gap: &str| {
        push_padded(out, width, itoa::Buffer::new().format(count));
        out.extend_from_slice(gap.as_bytes());
    };
    count(out, 4, number as usize, "  ");
    count(out, 3, row.length, "    ");
    count(out, 1, row.status as usize, "  ");
    push_percent(out, row.matched, row.gold);
    out.push(b' ');
    push_percent(out, row.matched, row.test);
    out.extend_from_slice(b"   ");
    count(out, 3, row.matched, "    ");
    count(out, 3, row.gold, "  ");
    count(out, 3, row.test, "    ");
    count(out, 3, row.crossing, "   ");
    count(out, 4, row.words, "  ");
    count(out, 4, row.right_tags, "   ");
    push_percent(out, row.right_tags, row.words);
    out.push(b'\n');
}

pub fn summary([all, short]: &[Totals; 2], parameters: &Parameters) -> String {
    let title = match &parameters.spmrl {
        #[cfg(feature = "cli")]
        Some(Spmrl { summary: Summary::Compact, files: [_, test], .. }) => return all.compact(test),
        #[cfg(feature = "cli")]
        Some(Spmrl { summary: Summary::CompactShort, files: [_, test], .. }) => return short.compact(test),
        Some(Spmrl { names_files: true, files: [gold, test], .. }) => format!("Summary: {gold}\tvs\t{test}"),
        _ => "Summary".to_owned(),
    };
    let Row { matched, gold, test, crossing, words, right_tags, .. } = all.sums;
    let mut text = "=".repeat(RULE) + "\n";
    if gold > 0 && test > 0 {
        let (recall, precision) = (percent(matched, gold), percent(matched, test));
        text += &format!("{:16}{recall:6.2} {precision:6.2} {matched:6} {gold:5} {test:5}  {crossing:5}", "");
    }
    text += &format!("  {words:5} {right_tags:5}   {:6.2}\n=== {title} ===\n", percent(right_tags, words));
    text + &all.section("All") + &short.section(&format!("len<={}", parameters.cutoff))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_percentage_is_the_exact_one() {
        for (part, whole) in (0..=400).flat_map(|whole| (0..=whole).map(move |part| (part, whole))) {
            let mut out = Vec::new();
            push_percent(&mut out, part, whole);
            assert_eq!(out, format!("{:6.2}", percent(part, whole)).as_bytes());
        }
    }
}
