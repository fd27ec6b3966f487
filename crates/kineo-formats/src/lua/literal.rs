//! How numbers and strings are spelt.

use std::fmt::Write;

/// The number that `text` spells in decimal, hexadecimal or binary.
pub(super) fn number(text: &str) -> Option<f64> {
    let text = text.trim_ascii();
    let radix = match text.get(..2) {
        Some("0x" | "0X") => 16,
        Some("0b" | "0B") => 2,
        // Rust would also take `inf` and `nan`.
        _ => return text.parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit())),
    };
    let (digits, exponent) = text[2..].split_once(['p', 'P']).unwrap_or((&text[2..], "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let base = f64::from(radix);
    let mut digits = whole.chars().chain(fraction.chars());
    let value = digits.try_fold(0.0, |sum, c| Some(sum * base + f64::from(c.to_digit(radix)?)))?;
    Some(value / base.powi(fraction.len() as i32) * 2f64.powi(exponent.parse().ok()?))
}

/// A number as Lua prints it, to fourteen significant digits.
pub(super) fn spell(number: f64) -> String {
    format!("{number:.13e}").parse().unwrap_or(number).to_string()
}

/// The string that `written` stands for, with its quotes or long brackets.
pub(super) fn string(written: &str) -> std::borrow::Cow<'_, str> {
    let inner = |edge: usize| written.get(edge..written.len().saturating_sub(edge)).unwrap_or("");
    if let Some(rest) = written.strip_prefix('[') {
        let body = inner(rest.find('[').unwrap_or(0) + 2);
        return body.strip_prefix("\r\n").or(body.strip_prefix('\n')).unwrap_or(body).into();
    }
    let mut rest = inner(1);
    if !rest.contains('\\') {
        return rest.into();
    }
    let mut bytes = Vec::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        rest = escape(escaped, &mut bytes).unwrap_or(escaped);
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Adds what the text after a backslash stands for, and returns the text that follows.
fn escape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(1)?;
    let (byte, rest) = match first {
        "z" => return Some(rest.trim_ascii_start()),
        "u" => {
            let digits = rest.strip_prefix('{')?;
            let length = digits.bytes().take_while(u8::is_ascii_hexdigit).count();
            let code = u32::from_str_radix(&digits[..length], 16).ok()?;
            bytes.extend(char::from_u32(code)?.to_string().bytes());
            return digits[length..].strip_prefix('}');
        }
        "x" => (u8::from_str_radix(rest.get(..2)?, 16).ok()?, &rest[2..]),
        "\r" => (b'\n', rest.strip_prefix('\n').unwrap_or(rest)),
        _ => match text.bytes().take(3).take_while(u8::is_ascii_digit).count() {
            0 => ("abtnvfr".find(first).map_or(first.as_bytes()[0], |at| 7 + at as u8), rest),
            digits => (text[..digits].parse().ok()?, &text[digits..]),
        },
    };
    bytes.push(byte);
    Some(rest)
}

/// `text` as a string literal.
pub(crate) fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            _ if c.is_ascii_control() => _ = write!(literal, "\\{:03}", u32::from(c)),
            _ => literal.push(c),
        }
    }
    literal + "\""
}
