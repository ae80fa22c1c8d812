//! Checks that each node is named once, before anything refers to it.

use super::test::{Mention, Test};

/// A name that is misused, and how.
type Misuse<'a> = (&'a Mention, String);

/// The names that a pattern gives its nodes, in the order in which they are written.
pub(super) fn node_names(test: &Test) -> Result<Vec<String>, Misuse<'_>> {
    let mut known = Vec::new();
    check(test, &mut known)?;
    Ok(known)
}

fn check<'a>(test: &'a Test, known: &mut Vec<String>) -> Result<(), Misuse<'a>> {
    match test {
        Test::Named(mention @ Mention { name, .. }) if known.contains(name) => {
            return Err((mention, format!("a node is already called {name}; `={name}` alone refers to it")));
        }
        Test::Named(mention) => known.push(mention.name.clone()),
        Test::SameAs(mention) | Test::LabelledLike(mention, _) if !known.contains(&mention.name) => {
            return Err((mention, format!("no node before this place is called {}", mention.name)));
        }
        Test::Not(inner) => {
            for part in inner.parts() {
                if let Test::Named(mention) = part {
                    return Err((mention, "a node under `!` is never found, and so cannot have a name".to_owned()));
                }
            }
            check(inner, known)?;
        }
        Test::Related { other: inner, .. } | Test::Optional(inner) => check(inner, known)?,
        Test::All(tests) => {
            for test in tests {
                check(test, known)?;
            }
        }
        Test::Any(alternatives) => {
            // One alternative does not see the names of another, but what follows them sees all.
            let before = known.clone();
            for alternative in alternatives {
                let mut own = before.clone();
                check(alternative, &mut own)?;
                own.retain(|name| !known.contains(name));
                known.extend(own);
            }
        }
        _ => {}
    }
    Ok(())
}
