//! coverage.py's own `.coverage` file, which is an SQLite database.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::{Problem, Report};

pub(super) const MAGIC: &[u8] = b"SQLite format 3\0";
const SOURCE: &str = "JOIN file ON file.id = file_id JOIN context ON context.id = context_id";

/// `bytes` are those of the file at `path`.
pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Report, Problem> {
    if stated_size(bytes).is_none_or(|size| (bytes.len() as u64) < size) {
        return Err(Problem::Truncated);
    }
    let malformed = |error: rusqlite::Error| Problem::Malformed(error.to_string());
    // An absolute path is never taken for a URI.
    let database = Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let database = database.map_err(malformed)?;
    let tables = "SELECT count(*) FROM sqlite_master WHERE type = 'table' \
        AND name IN ('file', 'context', 'line_bits', 'arc')";
    match database.query_row(tables, [], |row| row.get(0)).map_err(malformed)? {
        4_u32 => lines(&database).map_err(malformed),
        _ => Err(Problem::Unknown),
    }
}

/// The header gives the size of a page, and how many there are.
fn stated_size(bytes: &[u8]) -> Option<u64> {
    let page = u16::from_be_bytes(*bytes.get(16..)?.first_chunk()?);
    let pages = u32::from_be_bytes(*bytes.get(28..)?.first_chunk()?);
    Some(if page == 1 { 1 << 16 } else { u64::from(page) } * u64::from(pages))
}

fn lines(database: &Connection) -> rusqlite::Result<Report> {
    let mut report = Report { lists_only_what_ran: true, ..Report::default() };
    for path in database.prepare("SELECT path FROM file")?.query_map([], |row| row.get::<_, String>(0))? {
        report.file(&path?);
    }
    let mut statement = database.prepare(&format!("SELECT path, context, numbits FROM line_bits {SOURCE}"))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let (test, bits) = (report.tests.of(&row.get::<_, String>(1)?), row.get::<_, Vec<u8>>(2)?);
        let file = report.file(&row.get::<_, String>(0)?);
        for (byte, first) in bits.into_iter().zip((0..=u32::MAX).step_by(8)).filter(|&(byte, _)| byte != 0) {
            (0..8).filter(|bit| byte >> bit & 1 == 1).for_each(|bit| file.add(first + bit, true, test));
        }
    }
    // With branches, it holds steps from line to line instead. A negative one stands for a function's entry or exit.
    let mut statement = database.prepare(&format!("SELECT path, context, tono FROM arc {SOURCE} WHERE tono > 0"))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let test = report.tests.of(&row.get::<_, String>(1)?);
        report.file(&row.get::<_, String>(0)?).add(row.get(2)?, true, test);
    }
    Ok(report)
}
