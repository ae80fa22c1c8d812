//! Keys from a file's name, by a template such as `{year}.{text}.{genre}.psd`.

use std::path::Path;

use regex::Regex;

use super::{KeyError, composed, is_built_in};
use crate::read::is_packed;

/// A file name in which `{key}` stands for a value, and `*` or `{}` for anything. With `/` it takes in folders.
#[derive(Clone, Debug)]
pub struct Template {
    pub text: String,
    keys: Vec<String>,
    pattern: Regex,
}

impl Template {
    pub fn new(text: &str) -> Result<Self, KeyError> {
        let refusal = |why: &str| KeyError::BadTemplate { template: text.to_owned(), why: why.to_owned() };
        let literal = |part: &str| regex::escape(&composed(part)).replace(r"\*", "[^/]*?");
        let (mut keys, mut pattern, mut rest) = (Vec::<String>::new(), "(?:^|/)".to_owned(), text);
        while let Some((before, after)) = rest.split_once('{') {
            let (key, after) = after.split_once('}').ok_or_else(|| refusal("a { is not closed"))?;
            let key = key.trim();
            if is_built_in(key) || keys.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                return Err(refusal(&format!("there is a key `{key}` already")));
            }
            pattern += &literal(before);
            if key.is_empty() {
                pattern += "[^/]*?";
            } else {
                pattern += "([^/]+?)";
                keys.push(key.to_owned());
            }
            rest = after;
        }
        if keys.is_empty() {
            return Err(refusal("it has no key in braces, as '{year}.{genre}.psd' has"));
        }
        let pattern = Regex::new(&format!("{pattern}{}$", literal(rest))).map_err(|_| refusal("it is too long"))?;
        Ok(Self { text: text.to_owned(), keys, pattern })
    }

    /// Each key with its value, if the file fits. The template need not give the extension.
    pub fn keys_of(&self, file: &str) -> Option<Vec<(&str, String)>> {
        let mut spellings = spellings(file);
        // A key at the end should not swallow the extension.
        if self.text.ends_with('}') {
            spellings.reverse();
        }
        let found = spellings.iter().find_map(|name| self.pattern.captures(name))?;
        let values = found.iter().skip(1).flatten().map(|value| value.as_str().to_owned());
        Some(self.keys.iter().map(String::as_str).zip(values).collect())
    }
}

/// A path as people may write it: whole, without the extension of its compression, and without any.
pub fn spellings(file: &str) -> Vec<String> {
    let mut spellings = vec![composed(file).replace('\\', "/")];
    for _ in 0..=usize::from(is_packed(Path::new(file))) {
        let last = &spellings[spellings.len() - 1];
        if let Some(extension) = Path::new(last).extension() {
            spellings.push(last[..last.len() - extension.len() - 1].to_owned());
        }
    }
    spellings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(template: &str, file: &str) -> Option<String> {
        let template = Template::new(template).unwrap();
        Some(template.keys_of(file)?.into_iter().map(|(_, value)| value).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn the_extension_and_the_folders_are_optional() {
        for template in ["{year}.{text}.{genre}.psd", "{year}.{text}.{genre}", "{year}.{text}.{genre}.*"] {
            for file in ["1150.first.sci-lin.psd", "a.b/1150.first.sci-lin.psd.gz"] {
                assert_eq!(values(template, file).unwrap(), "1150 first sci-lin", "{template} on {file}");
            }
        }
        assert_eq!(values("{genre}/*_{n}.mrg", "corpus/news/wsj_12.mrg").unwrap(), "news 12");
        assert_eq!(values("{genre}_{}", "aozora_Dazai_1.psd").unwrap(), "aozora");
        assert_eq!(values("{year}-{genre}.psd", "1150.psd"), None);
    }
}
