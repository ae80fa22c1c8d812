//! The thesis's schedule (its 3.4.3): learn until every unit is within a tolerance, then tighten it.

use rand::RngExt;

use crate::net::Weights;
use crate::seed::Random;

/// Tolerances, in hundredths.
const FIRST_TOLERANCE: u8 = 40;

/// The rate, and that after a tolerance was not met in time. A second overrun ends the trial.
const RATES: [f32; 2] = [0.1, 0.05];
const EPOCHS_PER_TOLERANCE: usize = 3000;

/// Is shown the weights whenever they are worth judging, and whether they have settled within a tolerance.
pub type Checkpoint<'a> = &'a mut dyn FnMut(&Weights, bool);

#[derive(Clone, Copy)]
pub struct Lesson {
    pub sentence: usize,
    pub tolerance: f32,
    pub rate: f32,
}

/// Runs one trial. `teach` presents a sentence, and says whether that changed the weights.
pub fn anneal(
    weights: &mut Weights,
    sentences: usize,
    random: &mut Random,
    mut teach: impl FnMut(&mut Weights, Lesson) -> bool,
    checkpoint: Checkpoint,
) {
    let (mut overruns, mut is_judged) = (0, false);
    for tolerance in (1..=FIRST_TOLERANCE).rev().map(|hundredths| f32::from(hundredths) / 100.0) {
        for epoch in 1.. {
            let Some(&rate) = RATES.get(overruns) else { return checkpoint(weights, false) };
            let mut changes = |sentence| teach(weights, Lesson { sentence, tolerance, rate });
            let drawn = (0..sentences).filter(|_| changes(random.random_range(0..sentences))).count();
            if drawn == 0 && (0..sentences).filter(|&sentence| changes(sentence)).count() == 0 {
                break;
            }
            is_judged = false;
            overruns += usize::from(epoch % EPOCHS_PER_TOLERANCE == 0);
        }
        if !is_judged {
            checkpoint(weights, true);
            is_judged = true;
        }
    }
}
