//! Enums whose variants have one name in Rust's `FromStr`, in flags, in JSON and in Python.

/// Declares a public, non-exhaustive enum with `ALL`, `name`, `Display`, `FromStr` and serde.
/// The literal after the enum's name is what an error calls it.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        pub enum $choice:ident $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        #[non_exhaustive]
        pub enum $choice {
            $($(#[$variant_meta])* #[serde(rename = $name)] $variant,)+
        }

        impl $choice {
            /// Every choice. The list may grow.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name on the command line, in JSON and in Python.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::choice::position(text, &[$($name),+], $what).map(|at| Self::ALL[at])
            }
        }
    };
}
pub(crate) use choice;

/// Finds a name whatever its case, its hyphens or its American spelling.
pub(crate) fn position(text: &str, names: &[&str], what: &str) -> crate::Result<usize> {
    let wanted = text
        .trim()
        .to_lowercase()
        .replace('_', "-")
        .replace("color", "colour")
        .replace("enroll", "enrol");
    names.iter().position(|&name| name == wanted).ok_or_else(|| {
        crate::Error::input(format!("unknown {what} {text:?}; choose from {}", names.join(", ")))
    })
}
