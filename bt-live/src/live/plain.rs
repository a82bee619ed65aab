//! Setting a variable of a plain type from what a user typed.

use std::any::Any;
use std::str::FromStr;
use std::time::Duration;

/// A type that a page can set.
#[derive(Debug)]
pub(crate) struct Plain {
    pub name: &'static str,
    /// Whether a variable is of this type, or an `Option` of it because it starts unset.
    fits: fn(&dyn Any) -> bool,
    /// Reads a text, and assigns it if the variable fits.
    assign: fn(&str, &mut dyn Any) -> Option<()>,
    hint: &'static str,
}

macro_rules! plain {
    ($($ty:ident: $read:expr, $hint:expr;)*) => {
        [$(Plain {
            name: stringify!($ty),
            fits: |variable| variable.is::<$ty>() || variable.is::<Option<$ty>>(),
            assign: |text, variable| $read(text).map(|value: $ty| put(value, variable)),
            hint: $hint,
        }),*]
    };
}

const WHOLE: &str = "a whole number within its range";

static TYPES: [Plain; 18] = plain! {
    bool: parsed, "true or false";
    i8: number, WHOLE; i16: number, WHOLE; i32: number, WHOLE; i64: number, WHOLE; i128: number, WHOLE; isize: number, WHOLE;
    u8: number, WHOLE; u16: number, WHOLE; u32: number, WHOLE; u64: number, WHOLE; u128: number, WHOLE; usize: number, WHOLE;
    f32: number, "a number, such as 1.5"; f64: number, "a number, such as 1.5";
    char: character, "one character";
    Duration: duration, "a time, such as 1.5s or 200ms";
    String: string, r#"a text, in which a quoted one may have the escapes \n, \r, \t, \0, \" and \\"#;
};

impl Plain {
    pub fn of(variable: &dyn Any) -> Option<&'static Plain> {
        TYPES.iter().find(|plain| (plain.fits)(variable))
    }

    pub fn check(&self, text: &str) -> Result<(), String> {
        (self.assign)(text, &mut ())
            .ok_or_else(|| format!("`{text}` is no `{}`: write {}", self.name, self.hint))
    }

    pub fn assign(&self, text: &str, variable: &mut dyn Any) {
        (self.assign)(text, variable);
    }
}

fn put<T: 'static>(value: T, variable: &mut dyn Any) {
    if let Some(variable) = variable.downcast_mut() {
        *variable = value;
    } else if let Some(variable) = variable.downcast_mut() {
        *variable = Some(value);
    }
}

fn parsed<T: FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok()
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    parsed(&text.replace('_', ""))
}

/// As `Debug` writes one, or a tree does.
fn duration(text: &str) -> Option<Duration> {
    let (count, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let seconds = match unit.trim() {
        "ns" => 1e-9,
        "us" | "µs" => 1e-6,
        "ms" => 1e-3,
        "s" => 1.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number::<f64>(count)? * seconds).ok()
}

fn character(text: &str) -> Option<char> {
    unquoted(text, '\'')?.parse().ok()
}

fn string(text: &str) -> Option<String> {
    unquoted(text, '"')
}

/// The page shows a text in quotes, so it may come back with them or without.
fn unquoted(text: &str, quote: char) -> Option<String> {
    let Some(inner) = text.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) else {
        return Some(text.to_owned());
    };
    let (mut rest, mut plain) = (inner.chars(), String::new());
    while let Some(c) = rest.next() {
        plain.push(match (c == '\\').then(|| rest.next()) {
            None => c,
            Some(Some('n')) => '\n',
            Some(Some('r')) => '\r',
            Some(Some('t')) => '\t',
            Some(Some('0')) => '\0',
            Some(escaped) => escaped.filter(|c| matches!(c, '"' | '\'' | '\\'))?,
        });
    }
    Some(plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set<T: Any>(mut variable: T, text: &str) -> Option<T> {
        let plain = Plain::of(&variable)?;
        plain.check(text).ok()?;
        plain.assign(text, &mut variable);
        Some(variable)
    }

    #[test]
    fn takes_what_debug_writes_and_what_people_type() {
        assert_eq!(set(0, " -1_000 "), Some(-1000));
        assert_eq!(set(None, "true"), Some(Some(true)));
        assert_eq!(set(0.0f32, "2"), Some(2.0));
        assert_eq!([set('a', "'\\n'"), set('a', "é")], [Some('\n'), Some('é')]);
        for text in ["a \"b\"\n\\", ""] {
            assert_eq!(set(String::new(), &format!("{text:?}")).unwrap(), text);
            assert_eq!(set(String::new(), text).unwrap(), text);
        }
        for time in [1, 1_500, 200_000_000, 90_100_000_000].map(Duration::from_nanos) {
            assert_eq!(set(Duration::ZERO, &format!("{time:?}")), Some(time));
        }
    }

    #[test]
    fn refuses_the_rest() {
        assert_eq!([set(0u8, "256"), set(0u8, "1.0"), set(0u8, "")], [None; 3]);
        assert_eq!(["5", "-1s", "1 week"].map(|text| set(Duration::ZERO, text)), [None; 3]);
        assert_eq!((set('a', "ab"), set(String::new(), r#""\q""#), set([1], "[2]")), (None, None, None));
    }
}
