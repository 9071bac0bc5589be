//! Output files, written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// A file that is replaced whole or not at all.
///
/// ```
/// use chromadoku::formats::{GraphFormat, OutputFile, write_graph};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("petersen.col");
/// let file = OutputFile::new(path)?;
/// let graph = chromadoku::graph::named("petersen", 0)?;
/// file.write(|output| write_graph(output, &graph, &Default::default(), GraphFormat::Dimacs))?;
/// # Ok::<(), chromadoku::Error>(())
/// ```
#[derive(Debug)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Checks that `path` can be written, so that long work is not done in vain. It changes no file.
    ///
    /// # Errors
    /// The path is a folder, or lies in one that is missing or cannot be written.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = Self(path.to_owned());
        let tried = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else if file.is_device() {
            Ok(())
        } else {
            file.draft().map(drop)
        };
        tried.map_err(|error| file.failure(error.into()))?;
        Ok(file)
    }

    /// Replaces the file with what `fill` writes.
    ///
    /// # Errors
    /// `fill` or the writing fails. The file is then as it was.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill_and_flush = |file: &fs::File| -> Result<()> {
            let mut writer = BufWriter::new(file);
            fill(&mut writer)?;
            Ok(writer.flush()?)
        };
        let write = || {
            if self.is_device() {
                return fill_and_flush(&fs::File::create(&self.0)?);
            }
            let draft = self.draft()?;
            fill_and_flush(draft.as_file())?;
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(self.target()).map_err(|failed| failed.error)?;
            Ok(())
        };
        write().map_err(|error| self.failure(error))
    }

    /// A device or a pipe takes its bytes directly, since a rename would replace it.
    fn is_device(&self) -> bool {
        self.0.metadata().is_ok_and(|found| !found.is_file())
    }

    /// Where a link leads, so that the link survives.
    fn target(&self) -> PathBuf {
        self.0.canonicalize().unwrap_or_else(|_| self.0.clone())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let target = std::path::absolute(self.target())?;
        // Unlike a temporary file's default, this gives the permissions of any new file.
        let create = |path: &Path| fs::File::create_new(path);
        tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)
    }

    fn failure(&self, error: Error) -> Error {
        Error::new(error.kind(), format!("cannot write {}: {error}", self.0.display()))
    }
}
