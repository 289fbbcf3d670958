//! Figures as players read them.

/// `1,234,567`.
pub fn number(value: impl Into<i128>) -> String {
    let value = value.into();
    let mut text = value.to_string();
    let first_digit = usize::from(value < 0);
    for at in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `4:07`, or `1:05:09`.
pub fn duration(seconds: f64) -> String {
    let whole = seconds.ceil() as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
