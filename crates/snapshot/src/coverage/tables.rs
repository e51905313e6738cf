//! The tables of a coverage part.

use crate::table;
use crate::table::{Bits, SortedText, Strings, Table, TableSchema};

/// The schemas of all tables that a coverage part holds.
pub(crate) fn schemas() -> [TableSchema; 4] {
    [MeasuredFiles::schema(), MeasuredFunctions::schema(), MeasuredTests::schema(), TestSets::schema()]
}

table! {
    /// A file of code as it was when the tests ran, by key.
    MeasuredFiles, MeasuredFilesBuilder, "measured_files.arrow" {
        /// The first 8 bytes of the SHA-256 of its path, as a little-endian number.
        key: Bits<u64>,
        /// The same of its stored text at that time.
        text: Bits<u64>,
        /// 1 if the reports are taken to be of all the tests in its language, else 0.
        is_whole_run: Bits<u8>,
        /// A row of `test_sets`: the test files of which a report says what they ran in this file.
        watchers: Bits<u32>,
    }
}

table! {
    /// A function that a coverage report was about, by key.
    MeasuredFunctions, MeasuredFunctionsBuilder, "measured_functions.arrow" {
        /// The symbol's key.
        key: Bits<u64>,
        /// The first 4 bytes of the SHA-256 of its text at that time, as a little-endian number.
        text: Bits<u32>,
        /// How many lines of its body ran.
        ran: Bits<u32>,
        /// How many could have; 0 if the report lists only those that did.
        lines: Bits<u32>,
        /// A row of `test_sets`: the tests that ran it, as far as the reports name them.
        tests: Bits<u32>,
    }
}

table! {
    /// A test that a coverage report named, by path and key.
    MeasuredTests, MeasuredTestsBuilder, "measured_tests.arrow" {
        /// Its file.
        path: SortedText,
        /// Its symbol's key; 0 for the file as a whole.
        key: Bits<u64>,
    }
}

table! {
    /// Some tests, for other tables to give by row.
    TestSets, TestSetsBuilder, "test_sets.arrow" {
        /// A list of rows of `measured_tests`.
        tests: Strings,
    }
}
