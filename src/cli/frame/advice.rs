//! The library's advice, spelt as flags.

use std::borrow::Cow;
use std::fmt;

use crate::error::advice::advised;
use crate::{Advice, Error, OptionValue, Warning};

/// What the command says on standard error.
pub trait Message {
    /// Its words, and then any flags to try.
    fn text(&self) -> String;
}

impl Message for Error {
    fn text(&self) -> String {
        with_flags(&self.without_advice(), self.advice())
    }
}

impl Message for Warning {
    fn text(&self) -> String {
        with_flags(&self.message, &self.advice)
    }
}

impl Message for str {
    fn text(&self) -> String {
        self.to_owned()
    }
}

impl Message for String {
    fn text(&self) -> String {
        self.clone()
    }
}

impl Message for fmt::Arguments<'_> {
    fn text(&self) -> String {
        self.to_string()
    }
}

impl<T: Message + ?Sized> Message for &T {
    fn text(&self) -> String {
        T::text(self)
    }
}

fn with_flags(message: &str, advice: &[Advice]) -> String {
    advised(message, advice.iter().map(|advice| advice.sentence(as_flags)))
}

fn as_flags(options: &[(String, OptionValue)]) -> String {
    let flags = options.iter().map(|(option, value)| {
        let flag = if option == "format" { "from".into() } else { option.replace('_', "-") };
        match value {
            OptionValue::Text(text) => format!("--{flag} {}", quoted(text)),
            OptionValue::List(texts) => format!("--{flag} {}", quoted(&texts.join(","))),
            OptionValue::On => format!("--{flag}"),
            OptionValue::Any(placeholder) => format!("--{flag} {placeholder}"),
        }
    });
    Vec::from_iter(flags).join(" ")
}

/// As a shell needs it, so that the advice can be pasted.
fn quoted(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_,./".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''")).into()
}
