//! Regular expressions as Java reads them, since that is what Tregex's users write.

use std::str::Chars;
use std::sync::Arc;

use fancy_regex::Regex;

use super::PatternError;

/// Java's classes such as `\p{Punct}`, which hold only ASCII characters.
const POSIX_CLASSES: [&str; 13] = [
    "Lower", "Upper", "ASCII", "Alpha", "Digit", "Alnum", "Punct", "Graph", "Print", "Blank", "Cntrl", "XDigit",
    "Space",
];

/// The flag with which `\w` and its kin take in all of Unicode.
const UNICODE_FLAG: &str = "(?U)";

#[derive(Clone, Debug)]
pub(super) struct JavaRegex {
    source: String,
    regex: Arc<Regex>,
}

impl JavaRegex {
    /// The regex, or what is wrong with it.
    pub fn new(source: &str) -> Result<Self, String> {
        match Regex::new(&translated(source)?) {
            Ok(regex) => Ok(Self { source: source.to_owned(), regex: Arc::new(regex) }),
            // The error's offset is into the translation, and would mislead.
            Err(fancy_regex::Error::ParseError(_, problem)) => Err(problem.to_string()),
            Err(error) => Err(error.to_string()),
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn spells(&self, text: &str) -> bool {
        self.source.contains(text)
    }

    /// The number of its groups, with the whole match as group 0.
    pub fn group_count(&self) -> usize {
        self.regex.captures_len()
    }

    /// [`JavaRegex::is_match`] for a text too short to meet the limit.
    pub fn accepts(&self, short_text: &str) -> bool {
        self.is_match(short_text).unwrap_or(false)
    }

    /// Whether it matches anywhere in a text.
    pub fn is_match(&self, text: &str) -> Result<bool, PatternError> {
        self.regex.is_match(text).map_err(|_| self.too_slow())
    }

    /// What each group holds in the first match, if there is one.
    pub fn groups<'t>(&self, text: &'t str) -> Result<Option<Vec<Option<&'t str>>>, PatternError> {
        let captures = self.regex.captures(text).map_err(|_| self.too_slow())?;
        Ok(captures.map(|captures| captures.iter().map(|group| Some(group?.as_str())).collect()))
    }

    fn too_slow(&self) -> PatternError {
        PatternError::SlowRegex(self.source.clone())
    }
}

/// Rewrites what means one thing in Java and another in Rust.
fn translated(source: &str) -> Result<String, String> {
    let (is_unicode, source) = match source.strip_prefix(UNICODE_FLAG) {
        Some(rest) => (true, rest),
        None => (false, source),
    };
    if sets_unicode_flag(source) {
        return Err(format!("{UNICODE_FLAG} must stand alone at the start"));
    }
    let (mut out, mut characters) = (String::new(), source.chars());
    let mut open_classes = 0;
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                out += &escape(&mut characters, is_unicode);
                continue;
            }
            '[' => open_classes += 1,
            ']' if open_classes > 0 => open_classes -= 1,
            // Doubled in a class, these are operators in Rust.
            '~' | '-' if open_classes > 0 && out.ends_with(character) => out.push('\\'),
            _ => {}
        }
        out.push(character);
    }
    Ok(out)
}

/// In Rust the flag `U` would swap greedy and lazy.
fn sets_unicode_flag(source: &str) -> bool {
    let has_flag = |after: &str| after.chars().take_while(char::is_ascii_alphabetic).any(|flag| flag == 'U');
    source.split("(?").skip(1).any(has_flag)
}

/// Translates what follows a backslash, and moves past it.
fn escape(characters: &mut Chars, is_unicode: bool) -> String {
    let Some(letter) = characters.next() else { return r"\".to_owned() };
    let ascii_class = |name: &str| format!("[[:{}{name}:]]", if letter.is_uppercase() { "^" } else { "" });
    let rest = characters.as_str();
    match letter {
        'w' | 'W' if !is_unicode => ascii_class("word"),
        'd' | 'D' if !is_unicode => ascii_class("digit"),
        's' | 'S' if !is_unicode => ascii_class("space"),
        'h' => r"[\t\p{Zs}]".to_owned(),
        'H' => r"[^\t\p{Zs}]".to_owned(),
        'Q' => {
            let (quoted, after) = rest.split_once(r"\E").unwrap_or((rest, ""));
            *characters = after.chars();
            regex::escape(quoted)
        }
        'p' | 'P' if let Some((name, after)) = rest.strip_prefix('{').and_then(|inner| inner.split_once('}')) => {
            *characters = after.chars();
            if POSIX_CLASSES.contains(&name) && !is_unicode {
                ascii_class(&name.to_lowercase())
            } else {
                format!(r"\{letter}{{{}}}", name.trim_start_matches("java"))
            }
        }
        _ if letter.is_ascii_alphanumeric() => format!(r"\{letter}"),
        _ => regex::escape(letter.encode_utf8(&mut [0; 4])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_mean_what_they_do_in_java() {
        let cases = [
            (r"^\w+$", "a_1", "é"),
            (r"(?U)^\w+$", "é", "-"),
            (r"^[\d\s]$", "1", "１"),
            (r"^\W$", "é", "e"),
            (r"^\p{Punct}$", "+", "…"),
            (r"^[^\P{Upper}]$", "A", "Á"),
            (r"^\p{L}\p{javaUpperCase}\p{IsHan}$", "éÁ木", "éá木"),
            (r"\<a\>", "<a>", "a"),
            (r"^\Q*T*\E-1\/$", "*T*-1/", "T-1/"),
            (r"^(?!NN)N(?<!X)", "NP", "NN"),
            (r"^(.)\1$", "aa", "ab"),
            (r"^a*+b|^c*+c", "ab", "cc"),
            (r"^[a~~b]$", "~", "c"),
        ];
        for (source, yes, no) in cases {
            let regex = JavaRegex::new(source).unwrap();
            assert!(regex.accepts(yes) && !regex.accepts(no), "{source}");
        }
        assert!(JavaRegex::new("(?iU)a").is_err());
    }
}
