//! A report as the user names it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{MAX_SIZE, Result};
use crate::{Error, Problem, Report, formats};

/// A report's file, and the test or package that all of it is credited to.
#[derive(Debug, Clone)]
pub struct Source {
    path: PathBuf,
    test: Option<String>,
}

/// Reads `FILE` or `FILE=TEST`. Either may hold a `=` of its own, so the file is the first start that exists.
impl From<&str> for Source {
    fn from(written: &str) -> Self {
        let mut cuts = written.match_indices('=').map(|(sign, _)| (&written[..sign], &written[sign + 1..]));
        match cuts.find(|(file, _)| !Path::new(written).exists() && Path::new(file).is_file()) {
            Some((file, test)) => Self { path: file.into(), test: Some(test.to_owned()) },
            None => Self { path: written.into(), test: None },
        }
    }
}

impl Source {
    /// Reads the file, in whichever format it is.
    pub fn read(&self) -> Result<Report> {
        let report = self.parse().map_err(|problem| Error::Report { path: self.path.clone(), problem })?;
        Ok(Report { path: self.path.clone(), credited: self.test.clone(), ..report })
    }

    fn parse(&self) -> Result<Report, Problem> {
        if self.path.is_dir() {
            return Err(Problem::Folder);
        }
        let (file, mut bytes) = (File::open(&self.path)?, Vec::new());
        if file.metadata()?.len() > MAX_SIZE || file.take(MAX_SIZE + 1).read_to_end(&mut bytes)? as u64 > MAX_SIZE {
            return Err(Problem::TooLarge);
        }
        formats::read(&self.path, bytes)
    }
}
