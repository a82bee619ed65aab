//! The values of number and string tokens.

use crate::ast::{Literal, Magnitude};
use crate::diagnostic::brief;
use crate::types::Type;
use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;
const UNITS: [(&str, u128); 4] = [("s", NANOS_PER_SECOND), ("ms", 1_000_000), ("us", 1_000), ("ns", 1)];

/// Reads a number token, such as `20`, `0xff`, `1.5f32` or `500ms`.
pub fn number(token: &str) -> Result<Literal, String> {
    if token.starts_with(|c: char| c.is_ascii_digit())
        && let Ok(value) = token.parse::<u64>()
    {
        return Ok(Literal::Integer(Magnitude(value.into()), None));
    }
    let text = token.replace('_', "");
    let token = brief(token);
    let (radix, text) = match text.get(..2) {
        Some("0x") => (16, &text[2..]),
        Some("0o") => (8, &text[2..]),
        Some("0b") => (2, &text[2..]),
        _ => (10, &text[..]),
    };
    let (digits, suffix) = text.split_at(digits_length(text, radix));
    let whole = digits.chars().all(|c| c.is_digit(radix));
    let named = Type::primitive(suffix).map(Box::new);
    if digits.is_empty() {
        Err(format!("`{token}` is not a number"))
    } else if whole && (suffix.is_empty() || matches!(named.as_deref(), Some(Type::Int(_)))) {
        u128::from_str_radix(digits, radix)
            .map(|value| Literal::Integer(Magnitude(value), named))
            .map_err(|_| "this number is too large for any integer type".to_owned())
    } else if radix == 10 && (suffix.is_empty() || matches!(named.as_deref(), Some(Type::F32 | Type::F64))) {
        Ok(Literal::Float(digits.to_owned(), named))
    } else if let Some((_, nanos)) = UNITS.iter().find(|(unit, _)| radix == 10 && *unit == suffix) {
        duration(digits, *nanos).map(Literal::Duration).ok_or_else(|| {
            format!("`{token}` is not a whole number of nanoseconds that a `Duration` can hold")
        })
    } else {
        Err(format!("`{token}` has an unknown suffix; the units of time are `ns`, `us`, `ms` and `s`"))
    }
}

fn digits_length(text: &str, radix: u32) -> usize {
    let after = |from: usize| text.len() - text[from..].trim_start_matches(|c: char| c.is_digit(radix)).len();
    let mut length = after(0);
    if radix != 10 || length == 0 {
        return length;
    }
    if text[length..].starts_with('.') {
        length = after(length + 1);
    }
    if let Some(exponent) = text[length..].strip_prefix(['e', 'E']) {
        let start = length + 1 + usize::from(exponent.starts_with(['+', '-']));
        if after(start) > start {
            length = after(start);
        }
    }
    length
}

/// Works in integers, since a float would make `0.3s` a nanosecond short.
fn duration(digits: &str, unit_nanos: u128) -> Option<Duration> {
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let scaled = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(unit_nanos)?;
    let power = 10u128.checked_pow(exponent.unsigned_abs())?;
    let nanos = if exponent >= 0 {
        scaled.checked_mul(power)?
    } else {
        (scaled % power == 0).then_some(scaled / power)?
    };
    Some(Duration::new((nanos / NANOS_PER_SECOND).try_into().ok()?, (nanos % NANOS_PER_SECOND) as u32))
}

/// Writes a duration in the largest unit that keeps it whole.
pub fn duration_text(duration: Duration) -> String {
    let nanos = duration.as_nanos();
    let (unit, size) = UNITS.into_iter().find(|(_, size)| nanos.is_multiple_of(*size)).unwrap_or(("ns", 1));
    format!("{}{unit}", nanos / size)
}

/// Reads a string token, with Rust's escapes.
pub fn string(token: &str) -> Result<String, String> {
    let token = token.replace("\r\n", "\n");
    let (prefix, quoted) = token.split_once('"').unwrap_or_default();
    let (body, _) = quoted.rsplit_once('"').unwrap_or_default();
    match prefix.trim_end_matches('#') {
        "r" => return Ok(body.to_owned()),
        "" => {}
        _ => return Err("byte strings are not supported".to_owned()),
    }
    let mut value = String::new();
    let mut rest = body;
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        if escape.starts_with('\n') {
            rest = escape.trim_start();
            continue;
        }
        let (c, length) = unescape(escape).ok_or_else(|| {
            let shown: String = escape.chars().take(1).collect();
            format!("`\\{shown}` is not a valid escape here; write a backslash as `\\\\`")
        })?;
        value.push(c);
        rest = &escape[length..];
    }
    value.push_str(rest);
    Ok(value)
}

fn unescape(escape: &str) -> Option<(char, usize)> {
    let code = |hex: &str| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
    Some(match escape.chars().next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        '0' => ('\0', 1),
        c @ ('\\' | '"' | '\'') => (c, 1),
        'x' => (code(escape.get(1..3)?).filter(char::is_ascii)?, 3),
        'u' => {
            let (hex, _) = escape.strip_prefix("u{")?.split_once('}')?;
            (code(&hex.replace('_', "")).filter(|_| !hex.starts_with('_'))?, hex.len() + 3)
        }
        _ => return None,
    })
}
