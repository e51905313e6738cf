//! The tables of a layer. A column whose name ends in `_end` holds running ends: a row's range starts where the
//! previous row's ends. A list of rows is ascending, and stored as LEB128 differences.

use crate::table::{Bits, Bytes, Later, SortedText, Strings, Table, TableSchema, Text};
use crate::{Digest, table};

/// The file of zstd frames that holds the text.
pub(crate) const CONTENT: &str = "content.zst";
/// The file of zstd frames that holds the facts.
pub(crate) const FACTS: &str = "facts.zst";

/// The schemas of all tables that a snapshot can hold.
pub fn schemas() -> Vec<TableSchema> {
    let mut schemas = vec![
        Files::schema(),
        Frames::schema(),
        Skipped::schema(),
        Masks::schema(),
        Names::schema(),
        Symbols::schema(),
        EdgeFiles::schema(),
        FailedFiles::schema(),
        References::schema(),
        Targets::schema(),
        Imports::schema(),
        OutsideNames::schema(),
        OutsideUses::schema(),
        Annotations::schema(),
        Routes::schema(),
        LinkedRepositories::schema(),
        Trigrams::schema(),
        crate::text::Passages::schema(),
        Providers::schema(),
        Lookups::schema(),
    ];
    schemas.extend(crate::history::tables::schemas());
    schemas.extend(crate::coverage::tables::schemas());
    schemas
}

table! {
    /// A text file whose content this layer holds, by path.
    Files, FilesBuilder, "files.arrow" {
        /// Relative to the repository, with `/`.
        path: Text,
        /// Empty if none was detected.
        language: Text,
        /// The encoding that the source was decoded from.
        encoding: Text,
        /// The bytes of the stored text.
        size: u32,
        /// The lines of the stored text.
        lines: u32,
        /// SHA-256 of the bytes on disk. From format 2 on, that of the stored text if it has masked secrets.
        source_digest: Digest,
        /// SHA-256 of the stored text.
        text_digest: Digest,
        /// The code of its parse status.
        status: u8,
        /// Bits: 1 test, 2 generated, 4 vendored, 8 has masked secrets.
        traits: u8,
        /// Its rows in `symbols`.
        symbols_end: u32,
        /// Its rows in `frames`.
        frames_end: u32,
        /// Its bytes in `facts.zst`: the outline's frame, then the body's.
        facts_end: u64,
        /// The size of the outline's frame.
        outline_size: u32,
        /// 1 if the bytes on disk start with a byte order mark. Format 1 lacks this column.
        byte_order_mark: Later<u8>,
        /// The code of its line ends on disk. Format 1 lacks this column.
        line_ends: Later<u8>,
    }
}

table! {
    /// A zstd frame of `content.zst`, holding whole lines of one file.
    Frames, FramesBuilder, "frames.arrow" {
        /// Its bytes in `content.zst`.
        content_end: u64,
        /// Where its text starts in the file.
        offset: u32,
        /// Its first line.
        line: u32,
    }
}

table! {
    /// A file or folder that was left out, by path.
    Skipped, SkippedBuilder, "skipped.arrow" {
        /// Relative to the repository, with `/`.
        path: Text,
        /// Why.
        reason: Text,
    }
}

table! {
    /// A path whose rows in the layers below are hidden, by path.
    Masks, MasksBuilder, "masks.arrow" {
        /// Relative to the repository, with `/`.
        path: Text,
        /// 1 if its content and its edges are hidden, 0 if only its edges are.
        content: u8,
    }
}

table! {
    /// A string that other tables refer to by row. Sorted as ASCII lower case, then by bytes.
    Names, NamesBuilder, "names.arrow" {
        /// A name, a container, a module or an imported path.
        text: SortedText,
        /// The list of the rows in `symbols` that have this name.
        symbols: Strings,
    }
}

table! {
    /// A definition, by file and then by start.
    Symbols, SymbolsBuilder, "symbols.arrow" {
        /// Its stable key.
        key: Bits<u64>,
        /// A row of `names`.
        name: Bits<u32>,
        /// A row of `names`: what qualifies it, joined by `.`; the empty string if nothing does.
        container: Bits<u32>,
        /// How many rows before it the enclosing symbol stands; 0 for none.
        parent: Bits<u32>,
        /// The code of its kind.
        kind: Bits<u8>,
        /// The low two bits are the code of its visibility. Then 4 test, 8 declaration, 16 decorated.
        flags: Bits<u8>,
        /// Cyclomatic complexity.
        complexity: Bits<u16>,
        /// Its first byte.
        start: Bits<u32>,
        /// Its bytes.
        size: Bits<i32>,
        /// Where its name starts, counted from `start`.
        name_offset: Bits<i32>,
        /// Where its signature starts, counted from `start`; 0 if it has none.
        signature_offset: Bits<i32>,
        /// The bytes of its signature, at most 65535.
        signature_size: Bits<u16>,
        /// Where its doc comment starts, counted from `start`; 0 if it has none.
        doc_offset: Bits<i32>,
        /// The bytes of its doc comment, at most 65535.
        doc_size: Bits<u16>,
        /// Its first line.
        start_line: Bits<u32>,
        /// The line of its name, counted from `start_line`.
        line: Bits<i32>,
        /// Its last line, counted from `start_line`.
        end_line: Bits<i32>,
        /// Not about this row: the column lists the table's rows in order of key.
        by_key: Bits<u32>,
    }
}

table! {
    /// A file whose edges this layer holds, by path. Its content may lie in a layer below.
    EdgeFiles, EdgeFilesBuilder, "edge_files.arrow" {
        /// Relative to the repository, with `/`.
        path: Text,
        /// Its row in this layer's `files`; 4294967295 if it has none.
        file: u32,
        /// Its rows in `references`.
        references_end: u32,
        /// Its rows in `imports`.
        imports_end: u32,
    }
}

table! {
    /// A row of `edge_files` whose resolution failed, in ascending order. A layer with none lacks this table.
    FailedFiles, FailedFilesBuilder, "failed_files.arrow" {
        /// The row.
        edge_file: u32,
    }
}

table! {
    /// A use of a name, by file and then by offset.
    References, ReferencesBuilder, "references.arrow" {
        /// A row of `targets`.
        target: Bits<u32>,
        /// Where the name starts.
        offset: Bits<u32>,
        /// The line of the name.
        line: Bits<u32>,
        /// The position among its file's symbols of the one that the edge comes from, counted from 1; 0 for none.
        from: Bits<u32>,
        /// The lowest bit says that it follows a receiver, a qualifier or the module that it is imported from. The next
        /// two are the code of its confidence, and the rest that of its kind.
        flags: Bits<u8>,
        /// The code of what it goes by; 0 if the target's name is written there. Format 1 lacks this column.
        via: Later<Bits<u8>>,
    }
}

table! {
    /// A name as written with what it stands for, by scope, key and name.
    Targets, TargetsBuilder, "targets.arrow" {
        /// 0 this repository, 1 external, 2 unresolved, 3 + N row N of `linked_repositories`.
        scope: Bits<u16>,
        /// The symbol's key; 0 if external or unresolved.
        key: Bits<u64>,
        /// A row of `names`.
        name: Bits<u32>,
        /// How many rows of `references` have it.
        uses: Bits<u32>,
        /// The list of the groups of `references` that hold those rows: each row divided by 64, without repeats.
        groups: Strings,
    }
}

table! {
    /// A module that a file imports, by file and then by line.
    Imports, ImportsBuilder, "imports.arrow" {
        /// A row of `names`: the module as written.
        module: Bits<u32>,
        /// The line of the statement.
        line: Bits<u32>,
        /// As in `targets`.
        scope: Bits<u16>,
        /// A row of `names`: the path of the file or folder, or the empty string if it is external.
        target: Bits<u32>,
        /// Not about this row: the column lists the table's rows in order of target.
        by_target: Bits<u32>,
    }
}

table! {
    /// A name from outside the project, by module, member and supplier. A layer that uses none lacks this table.
    OutsideNames, OutsideNamesBuilder, "outside_names.arrow" {
        /// The module as an import writes it; empty where no import names one.
        module: SortedText,
        /// The names that lead on from the module, joined by `.`. One that ends in `()` stands for its result.
        member: SortedText,
        /// 0 the standard library, 1 a package, 2 unknown.
        supplier: Bits<u8>,
        /// The list of the groups of `outside_uses` that hold its uses: each row divided by 64, without repeats.
        groups: Strings,
    }
}

table! {
    /// A use of a name from outside the project, by file and then by line. It comes with `outside_names`.
    OutsideUses, OutsideUsesBuilder, "outside_uses.arrow" {
        /// A row of `outside_names`.
        name: Bits<u32>,
        /// A row of `edge_files`.
        edge_file: Bits<u32>,
        /// Where the name starts; 0 for the import of a module.
        offset: Bits<u32>,
        /// The line of the name.
        line: Bits<u32>,
        /// As in `references`.
        from: Bits<u32>,
        /// The code of its reference kind.
        kind: Bits<u8>,
        /// The code of its confidence.
        confidence: Bits<u8>,
    }
}

table! {
    /// Something other than an edge that a compiler said, by file, kind and offset. A layer has this table exactly
    /// when it has any such row, or any `compiler` edge.
    Annotations, AnnotationsBuilder, "annotations.arrow" {
        /// A row of `edge_files`.
        edge_file: u32,
        /// 0 docs, 1 error, 2 warning, 3 hint, 4 defines a SCIP symbol, 5 uses another package's SCIP symbol.
        kind: u8,
        /// Where the place starts.
        offset: u32,
        /// Its line.
        line: u32,
        /// A hash of the SCIP symbol without its package's version, or 0.
        key: u64,
        /// The docs or the message.
        text: Text,
    }
}

table! {
    /// A whole pattern of a route, by file and then by symbol. A layer with none lacks this table.
    Routes, RoutesBuilder, "routes.arrow" {
        /// A row of `edge_files`.
        edge_file: u32,
        /// The position of the route among its file's symbols.
        symbol: u32,
        /// The method and a space, unless any will do, and the pattern.
        label: Text,
        /// Bits: 1 nothing unknown stands before the pattern or in it, 2 its last parameter may take several segments,
        /// 4 its handler is written in its declaration.
        flags: u8,
    }
}

table! {
    /// Another repository that edges lead to.
    LinkedRepositories, LinkedRepositoriesBuilder, "linked_repositories.arrow" {
        /// Its name in the workspace.
        name: Text,
    }
}

table! {
    /// Three bytes within a line, by key.
    Trigrams, TrigramsBuilder, "trigrams.arrow" {
        /// The bytes as a big-endian number, with ASCII letters in lower case.
        key: u32,
        /// The rows in `frames` that hold them, as gamma codes.
        frames: Bytes,
    }
}

table! {
    /// A key under which the resolver finds files, by key.
    Providers, ProvidersBuilder, "providers.arrow" {
        /// Its meaning belongs to the extractor's version.
        key: Bits<u64>,
        /// The list of the rows in `files` found under it.
        files: Strings,
    }
}

table! {
    /// A question that the resolver asked, by key.
    Lookups, LookupsBuilder, "lookups.arrow" {
        /// The low 32 bits of the question's key.
        key: Bits<u32>,
        /// The list of the rows in `edge_files` that depend on its answer.
        edge_files: Strings,
    }
}
