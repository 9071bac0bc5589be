//! What the text of a field stands for.

/// A heading in lower case, with only its letters and digits.
pub fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A number, with a decimal point or a decimal comma.
pub fn number(field: &str) -> Option<f64> {
    let parsed = field.parse().or_else(|_| field.replacen(',', ".", 1).parse());
    parsed.ok().filter(|_| field.bytes().any(|byte| byte.is_ascii_digit()))
}

/// Whether the field is how some program or person says that there is no value.
pub fn is_missing(field: &str) -> bool {
    ["-", "nan", "na", "<na>", "n/a", "null", "none"]
        .iter()
        .any(|word| field.eq_ignore_ascii_case(word))
}
