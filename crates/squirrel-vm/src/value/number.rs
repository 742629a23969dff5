//! Conversions between numbers and text, with the game's results.

use crate::Value;

/// Cuts a float to an integer. What does not fit gives the lowest integer, as on x86-64.
#[inline]
pub fn truncate(value: f32) -> i64 {
    if value < i64::MAX as f32 { value as i64 } else { i64::MIN }
}

/// What x86-64 gives for an invalid operation such as `0.0 / 0`. Other processors leave out the sign.
pub const INVALID: f32 = f32::from_bits(0xFFC0_0000);

/// Makes a `result` that is not a number the same everywhere: the first operand that is none either, or `invalid`.
#[inline(always)]
pub fn settle_nan(result: f32, operands: [f32; 2], invalid: f32) -> f32 {
    if result.is_nan() { operands.into_iter().find(|it| it.is_nan()).unwrap_or(invalid) } else { result }
}

/// The shortest text that reads back as the same float.
pub fn format_float(value: f32) -> String {
    if value.is_nan() {
        return if value.is_sign_negative() { "-nan" } else { "nan" }.into();
    }
    let shortest = format!("{value:e}");
    // Halfway between two such texts Rust rounds up, and the game to an even digit, as Rust does with a precision.
    let digits = shortest.bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit).count();
    let even = format!("{value:.*e}", digits.saturating_sub(1));
    let text = if even.parse() == Ok(value) { even } else { shortest };
    with_exponent(&text, 16).unwrap_or_else(|| text.parse::<f64>().unwrap_or_default().to_string())
}

/// A float with 14 significant digits, as error messages show it.
pub fn format_float_long(value: f32) -> String {
    if !value.is_finite() {
        return format_float(value);
    }
    let rounded: f64 = format!("{:.13e}", f64::from(value)).parse().unwrap_or_default();
    with_exponent(&format!("{rounded:e}"), 14).unwrap_or_else(|| rounded.to_string())
}

/// Respells `1.5e20` as `1.5e+20`, unless the number is small enough to be written out.
fn with_exponent(scientific: &str, from: i32) -> Option<String> {
    let (digits, exponent) = scientific.split_once('e')?;
    let exponent: i32 = exponent.parse().ok()?;
    (!(-4..from).contains(&exponent)).then(|| format!("{digits}e{exponent:+03}"))
}

/// The number that a text starts with. It is a float only if there is a point anywhere in the text.
pub fn parse(text: &[u8]) -> Option<Value> {
    let is_float = text.contains(&b'.');
    let text = &text[text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count()..];
    let sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let digits = |at: usize| at + text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let prefix = |end: usize| std::str::from_utf8(&text[..end]).unwrap_or_default();

    let mut end = digits(sign(0));
    if !is_float {
        let saturated = if text.first() == Some(&b'-') { i64::MIN } else { i64::MAX };
        return (end > sign(0)).then(|| Value::Int(prefix(end).parse().unwrap_or(saturated)));
    }
    if text.get(end) == Some(&b'.') {
        end = digits(end + 1);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) && digits(sign(end + 1)) > sign(end + 1) {
        end = digits(sign(end + 1));
    }
    prefix(end).parse::<f64>().ok().map(|value| Value::Float(value as f32))
}
