//! What an earlier run found, to go on from.

use crate::Error;
use crate::certificate::Certificate;

/// A colouring or a certificate to [start](super::ColourOptions::start) from. It is checked, never
/// trusted. A colouring has a colour from 1 for each vertex.
#[derive(Clone, Debug)]
pub struct Start {
    pub(super) found: Found,
    file: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Found {
    Colouring(Vec<u32>),
    Certificate(Box<Certificate>),
}

impl From<Vec<u32>> for Start {
    fn from(colouring: Vec<u32>) -> Self {
        Self { found: Found::Colouring(colouring), file: None }
    }
}

impl From<Certificate> for Start {
    fn from(certificate: Certificate) -> Self {
        Self { found: Found::Certificate(Box::new(certificate)), file: None }
    }
}

impl Start {
    /// Names the file that it came from, for errors.
    #[must_use]
    pub fn in_file(self, file: impl ToString) -> Self {
        Self { file: Some(file.to_string()), ..self }
    }

    /// An error that says what is wrong with it.
    pub(super) fn refused(&self, fault: Error) -> Error {
        let error = fault.reworded(|cause| format!("cannot start from this: {cause}"));
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }

    /// Whether a `certificate` could take its place with nothing lost.
    pub(crate) fn is_covered_by(&self, certificate: &Certificate) -> bool {
        match &self.found {
            Found::Colouring(colouring) => certificate
                .highest_colour()
                .is_some_and(|new| colouring.iter().any(|&old| new <= old)),
            Found::Certificate(older) => certificate.covers(older),
        }
    }
}
