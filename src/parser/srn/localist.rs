//! The thesis's codes for symbols (its 3.4.1), and its rule for telling what a vector stands for (3.4.4).
//!
//! A code has a unit for each label, one for each word class, a flag for labels, and spare units. NIL is all -1.

use super::design::{Design, Thresholds};
use super::sample::Alphabet;
use super::teacher::Part;
use crate::net::argmax;

#[derive(Clone, Copy, Debug)]
pub struct Localist {
    labels: usize,
    flag: usize,
    pub width: usize,
    thresholds: Thresholds,
}

impl Localist {
    pub fn new(alphabet: &Alphabet, design: &Design) -> Self {
        let labels = alphabet.labels.len();
        Self { labels, flag: labels + alphabet.classes.len(), width: design.code_width, thresholds: design.thresholds }
    }

    /// Turns NIL into a word's code.
    #[inline]
    pub fn mark_word(self, code: &mut [f32], class: usize) {
        code[self.labels + class] = 1.0;
    }

    /// Turns NIL into a label's code.
    #[inline]
    pub fn mark_label(self, code: &mut [f32], label: usize) {
        (code[label], code[self.flag]) = (1.0, 1.0);
    }

    pub fn is_tree(self, code: &[f32]) -> bool {
        let (active, label_active, flagged) = match self.thresholds {
            Thresholds::Usual => (0.1, 0.1, f32::INFINITY),
            Thresholds::Anbn => (-0.5, 0.0, -0.5),
        };
        code.iter().filter(|&&unit| unit >= active).count() >= 2
            || code[..self.labels].iter().any(|&unit| unit >= label_active)
            || code[self.flag] >= flagged
    }

    /// What a child's slot or the SRN's output holds; `None` is NIL.
    pub fn part(self, code: &[f32]) -> Option<Part> {
        if self.is_tree(code) {
            return Some(Part::Code(code.to_vec()));
        }
        let top = argmax(code);
        (code[top] > 0.0 && (self.labels..self.flag).contains(&top)).then(|| Part::Word(top - self.labels))
    }

    /// What the label's slot holds, if that is clear.
    pub fn label(self, code: &[f32]) -> Option<usize> {
        let top = argmax(&code[..self.labels]);
        code.iter().enumerate().all(|(unit, &value)| unit == self.flag || (value > 0.0) == (unit == top)).then_some(top)
    }
}
