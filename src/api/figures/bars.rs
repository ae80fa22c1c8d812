//! From distributions to the bars of a histogram.

use crate::measure::Measure;
use crate::report::plot::Bars;
use crate::stats::{Bins, Counts, Scale};

/// The share of an unbounded distribution that is shown, so that one huge tree cannot squash the rest.
const SHOWN: f64 = 0.997;

/// The last bin that is shown of some histograms.
pub fn last_shown<'a>(bins: Bins, histograms: impl Iterator<Item = &'a Counts>) -> u64 {
    let cut = |counts: &Counts| counts.cell_at((counts.total() as f64 * SHOWN) as u64);
    bins.last().unwrap_or_else(|| histograms.filter_map(cut).max().unwrap_or(0).max(2))
}

/// Where a bin starts in a picture. One of a whole number is centred on it.
pub fn drawn_edge(bins: Bins, bin: u64) -> f64 {
    bins.edge(bin) - if bins.scale() == Scale::Whole && bins.width() >= 1.0 { 0.5 } else { 0.0 }
}

/// Bars for histograms on these bins, each with its name and mean. Bins are joined until there are no more than `most`.
pub fn bars(series: &[(&str, Counts, f64)], bins: Bins, most: u64) -> Vec<Bars> {
    let joined = (last_shown(bins, series.iter().map(|(_, counts, _)| counts)) + 1).div_ceil(most);
    let join = |counts: &Counts| counts.iter().map(|(bin, count)| (bin / joined, count)).collect();
    let histograms: Vec<Counts> = series.iter().map(|(_, counts, _)| join(counts)).collect();
    let bins = bins.widened(joined);
    let last = last_shown(bins, histograms.iter());
    let one = |(&(name, _, mean), counts): (&(&str, Counts, f64), &Counts)| {
        let (mut percentages, total) = (vec![0.0; last as usize + 1], counts.total() as f64);
        for (bin, count) in counts.iter().take_while(|&(bin, _)| bin <= last) {
            percentages[bin as usize] = 100.0 * count as f64 / total;
        }
        let (start, width, whole) = (drawn_edge(bins, 0), bins.width(), bins.scale() == Scale::Whole);
        Bars { name: name.to_owned(), start, width, percentages, whole, mean, interval: None }
    };
    series.iter().zip(&histograms).map(one).collect()
}

/// A measure's name on an axis.
pub fn axis_label(measure: &Measure) -> String {
    if measure.scale == Scale::Signed {
        format!("left ←  {}  → right", measure.title)
    } else {
        measure.title.to_owned()
    }
}

/// Leaves off the first bins while they hold next to nothing, for a scale that reaches far lower than its usual values.
pub fn without_low_tail(series: &mut [Bars]) {
    let tail = |bars: &Bars| {
        let mut so_far = 0.0;
        let is_reached = |percentage: &f64| {
            so_far += percentage;
            so_far > 100.0 * (1.0 - SHOWN)
        };
        bars.percentages.iter().position(is_reached).unwrap_or(0)
    };
    let unseen = series.iter().map(tail).min().unwrap_or(0);
    for bars in series {
        bars.percentages.drain(..unseen);
        bars.start += bars.width * unseen as f64;
    }
}

/// Joins the standard bins of a signed measure, an odd number at a time, so that 0 is in the middle of a bar.
///
/// Many phrases have exactly 0, and a wide bar that started there would make them seem to lean to the right.
pub fn joined_around_zero(bars: &mut Bars, factor: usize) {
    let zero = (-bars.start / bars.width).round() as usize;
    let padding = (factor / 2 + factor - zero % factor) % factor;
    let padded = [&vec![0.0; padding][..], &bars.percentages].concat();
    bars.percentages = padded.chunks(factor).map(|bins| bins.iter().sum()).collect();
    bars.start -= bars.width * padding as f64;
    bars.width *= factor as f64;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_is_in_the_middle_of_its_bar() {
        for factor in [1, 3, 5] {
            let mut percentages = vec![0.0; 100];
            percentages[50] = 100.0;
            let mut bars = Bars {
                name: String::new(),
                start: -1.0,
                width: 0.02,
                percentages,
                whole: false,
                mean: 0.0,
                interval: None,
            };
            joined_around_zero(&mut bars, factor);
            let bar = bars.percentages.iter().position(|&share| share == 100.0).unwrap();
            assert!((bars.start + bars.width * (bar as f64 + 0.5) - 0.01).abs() < 1e-9);
        }
    }
}
