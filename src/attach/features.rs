//! What the best model sees of a quadruple: traits of each word, and combinations of them.
//!
//! A saved model numbers these afresh when it is opened, so a change here needs a new version of the file format.

use foldhash::HashMap;

use super::lexicon::{Lexicon, Part, UNKNOWN};
use super::{Example, Quadruple, WordNet};
use crate::net::Vocabulary;
use crate::seed;

/// Places in a word's list of traits. From the field on they are WordNet's, and there only if it is used.
const STEM: usize = 0;
const SHAPE: usize = 1;
const FIELD: usize = 4;

/// How many steps down from the top of WordNet are traits.
const DEPTHS: usize = 8;

/// The numbers of the traits of each word. All four lists are equally long.
pub(super) type Traits = [Vec<usize>; 4];

/// The traits and combinations of a training set, as numbers from 1.
#[derive(Clone, Debug)]
pub(super) struct Features {
    pub wordnet: Option<WordNet>,
    traits: Vocabulary,
    combinations: HashMap<u64, usize>,
}

impl Features {
    /// Numbers what the examples have, and returns their traits too.
    pub fn of(examples: &[Example], lexicon: &Lexicon, wordnet: Option<WordNet>) -> (Self, Vec<Traits>) {
        let mut features = Self { wordnet, traits: Vocabulary::from_iter([""]), combinations: HashMap::default() };
        let mut met = HashMap::<(usize, &str), Vec<usize>>::default();
        let mut all_traits = Vec::new();
        for example in examples {
            let traits: Traits = std::array::from_fn(|slot| {
                let (part, word) = (Part::OF_SLOT[slot], &example.words.0[slot]);
                let number_traits = || {
                    let names = features.trait_names(lexicon, part, word);
                    names.iter().map(|name| features.traits.add(name)).collect()
                };
                met.entry((part as usize, word)).or_insert_with(number_traits).clone()
            });
            for key in combination_keys(&traits) {
                let next = features.combinations.len() + 1;
                features.combinations.entry(key).or_insert(next);
            }
            all_traits.push(traits);
        }
        (features, all_traits)
    }

    /// How many numbers traits and combinations have, that of the unknown included.
    pub fn sizes(&self) -> [usize; 2] {
        [self.traits.len(), self.combinations.len() + 1]
    }

    fn trait_names(&self, lexicon: &Lexicon, part: Part, word: &str) -> Vec<String> {
        let lower = word.to_lowercase();
        let ending = lower.char_indices().rev().nth(2).map_or("", |(at, _)| &lower[at..]);
        let mut names = vec![
            format!("stem {}", lexicon.number(part, word)),
            format!("shape {}", shape(word)),
            format!("form {lower}"),
            format!("ending {ending}"),
        ];
        if let Some(wordnet) = &self.wordnet {
            let senses = wordnet.senses(part, word);
            let fields = (0..3).map(|rank| senses.get(rank).or(senses.first()).map(|sense| sense.field));
            names.extend(fields.map(|field| field.map_or("no field".to_owned(), |field| format!("field {field}"))));
            // Every noun's path starts at "entity".
            let path = senses.first().map_or(&[][..], |sense| &sense.path[usize::from(part == Part::Noun)..]);
            let classes = (0..DEPTHS).map(|depth| path.get(depth)).chain([path.last()]);
            names.extend(classes.map(|class| class.map_or(String::new(), |class| format!("class {class}"))));
        }
        names.into_iter().map(|name| if name.is_empty() { name } else { format!("{part} {name}") }).collect()
    }

    pub fn of_word(&self, lexicon: &Lexicon, part: Part, word: &str) -> Vec<usize> {
        self.trait_names(lexicon, part, word).iter().map(|name| self.traits.number(name).unwrap_or(UNKNOWN)).collect()
    }

    pub fn traits(&self, lexicon: &Lexicon, words: &Quadruple) -> Traits {
        std::array::from_fn(|slot| self.of_word(lexicon, Part::OF_SLOT[slot], &words.0[slot]))
    }

    /// The numbers of a quadruple's combinations. There are always equally many.
    pub fn combinations(&self, traits: &Traits) -> Vec<usize> {
        combination_keys(traits).iter().map(|key| self.combinations.get(key).copied().unwrap_or(UNKNOWN)).collect()
    }
}

/// A word's runs of capitals, small letters and digits: `Aa` for a name, `0.0` for 3.25. Years are a shape apart.
fn shape(word: &str) -> String {
    if word.len() == 4 && word.parse().is_ok_and(|year: u16| (1800..2100).contains(&year)) {
        return "year".to_owned();
    }
    let class = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    };
    let mut runs: Vec<char> = word.chars().map(class).collect();
    runs.dedup();
    runs.into_iter().take(4).collect()
}

/// A hash for each combination of traits that may decide an attachment.
fn combination_keys([verb, noun, preposition, object]: &Traits) -> Vec<u64> {
    let (mut keys, preposition) = (Vec::new(), preposition[STEM]);
    let mut add =
        |traits: &[usize]| keys.push(traits.iter().fold(keys.len() as u64, |key, &x| seed::hash(key, x as u64)));
    add(&[preposition]);
    add(&[preposition, verb[STEM], noun[STEM], object[STEM]]);
    for &one in [verb, noun, object].into_iter().flatten() {
        add(&[one]);
        add(&[preposition, one]);
    }
    let paired = [STEM, SHAPE, FIELD].into_iter().filter(|&place| place < verb.len());
    for (first, second) in [(verb, noun), (verb, object), (noun, object)] {
        add(&[first[STEM], second[STEM]]);
        for (one, other) in paired.clone().flat_map(|one| paired.clone().map(move |other| (one, other))) {
            add(&[preposition, first[one], second[other]]);
        }
    }
    add(&[preposition, usize::from(noun[STEM] == object[STEM] && noun[STEM] != UNKNOWN)]);
    keys
}
