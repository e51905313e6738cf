//! The table of languages.

mod python;

use crate::language::Language;

/// Where two rows take one file, the first has it.
pub(crate) static LANGUAGES: &[&Language] = &[&python::PYTHON, &python::PYPROJECT];
