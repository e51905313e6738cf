//! The work on one file that needs no other file.

use snapdex_frameworks::FileWirer;
use snapdex_model::{LookupKey, Outline, ParseStatus, Symbol, TextForm};
use snapdex_resolve::index_keys;
use snapdex_resolve::scip::Placed;
use snapdex_snapshot::text::FileDocuments;
use snapdex_snapshot::{Digest, FileHeader, FileId, PackedFacts, PreparedFile};
use snapdex_syntax::{Extraction, Extractor};

use super::job::LayerJob;
use crate::documents::{documents, sections};
use crate::embedding::FileVectors;
use crate::monitor::Stage;
use crate::read::{ReadFile, read};
use crate::walk::{SkipReason, WalkedFile};
use crate::{Identity, Result, facts};

/// A file that is ready to take its place in a layer.
pub(super) struct Analysed {
    pub prepared: PreparedFile,
    pub documents: FileDocuments,
    pub vectors: FileVectors,
    /// Its SCIP document, if it has one that is not stale.
    pub placed: Option<Placed>,
    pub outline: Outline,
    pub keys: Vec<LookupKey>,
    pub origin: Origin,
}

/// Where a file's symbols and facts came from.
pub(super) enum Origin {
    /// It was read and parsed.
    Worktree { identity: Identity, secrets_masked: usize },
    /// An earlier layer had the same file.
    Earlier,
}

/// A file's text and what it says.
struct Parsed {
    header: FileHeader,
    text: String,
    symbols: Vec<Symbol>,
    outline: Outline,
    facts: PackedFacts,
    origin: Origin,
}

impl LayerJob<'_> {
    pub(super) fn analyse(
        &self,
        extractor: &mut Extractor,
        file: &WalkedFile,
        identity: Option<&Identity>,
    ) -> Result<Result<Analysed, SkipReason>> {
        let monitor = self.monitor;
        let parsed = match self.earlier_copy(&file.path, identity)? {
            Some(id) => monitor.on_thread(Stage::Read, || self.load(id))?,
            None => match monitor.on_thread(Stage::Read, || read(self.root, file)) {
                Ok(read) => self.parse(extractor, &file.path, read)?,
                Err(reason) => return Ok(Err(reason)),
            },
        };
        let Parsed { header, text, symbols, outline, facts, origin } = parsed;
        let documents = monitor.on_thread(Stage::TextIndex, || documents(&file.path, &text, &symbols, header.traits));
        let embed = || self.embedding.map(|embedding| embedding.embed(&file.path, &text, &symbols, header.traits));
        let vectors = monitor.on_thread(Stage::Embed, embed).transpose()?.unwrap_or_default();
        let placed = self
            .scip_for(&file.path)
            .and_then(|scip| monitor.on_thread(Stage::Scip, || scip.place(&file.path, &text, &symbols)));
        let prepared = monitor.on_thread(Stage::Compress, || PreparedFile::new(header, &text, symbols, facts))?;
        Ok(Ok(Analysed {
            prepared,
            documents,
            vectors,
            placed,
            keys: index_keys(&file.path, &outline),
            outline,
            origin,
        }))
    }

    fn earlier_copy(&self, path: &str, identity: Option<&Identity>) -> Result<Option<FileId>> {
        let (Some(identity), Some(id)) = (identity, self.earlier.file_at(0, path)?) else { return Ok(None) };
        Ok((Identity::stored(self.earlier, id)? == *identity).then_some(id))
    }

    fn parse(&self, extractor: &mut Extractor, path: &str, read: ReadFile) -> Result<Parsed> {
        let ReadFile { source, source_digest, language, identity } = read;
        let text = source.text;
        let extract = || {
            let mut extraction = language.map_or_else(
                || Extraction::empty(ParseStatus::Text),
                |language| extractor.extract_wired(language, &text, &self.limits, Some(&FileWirer(path))),
            );
            if let Some(language) = language.filter(|_| !identity.traits.is_test) {
                snapdex_syntax::source::settle_tests(&mut extraction.symbols, language.profile, &text);
            }
            if extraction.symbols.is_empty() {
                extraction.symbols = sections(path, &text);
            }
            extraction
        };
        let extraction = self.monitor.on_thread(Stage::Parse, || self.monitor.contain(path, "parsing", extract));
        let Extraction { symbols, outline, body, status, .. } =
            extraction.unwrap_or_else(|| Extraction::empty(ParseStatus::Failed));
        let facts = self.monitor.on_thread(Stage::Compress, || -> Result<_> {
            Ok(PackedFacts { outline: facts::pack(path, &outline)?, body: facts::pack(path, &body)? })
        })?;
        let header = FileHeader {
            path: path.to_owned(),
            language: identity.language.to_string(),
            encoding: source.encoding.to_owned(),
            form: source.form,
            source_digest,
            text_digest: Digest(identity.text_digest),
            status,
            traits: identity.traits,
        };
        let origin = Origin::Worktree { identity, secrets_masked: source.masked.count };
        Ok(Parsed { header, text, symbols, outline, facts, origin })
    }

    fn load(&self, id: FileId) -> Result<Parsed> {
        let view = self.earlier;
        let (file, layer) = (view.file(id)?, &view.layer(id.layer)?.layer);
        let facts = PackedFacts { outline: layer.outline(id.row)?, body: layer.body(id.row)? };
        Ok(Parsed {
            header: FileHeader {
                path: file.path.to_owned(),
                language: file.language.to_owned(),
                encoding: view.encoding(id)?.to_owned(),
                form: view.form(id)?.unwrap_or(TextForm::PLAIN),
                source_digest: view.source_digest(id)?,
                text_digest: view.text_digest(id)?,
                status: view.parse_status(id)?,
                traits: file.traits,
            },
            text: view.text(id)?,
            symbols: view.parsed_symbols(id)?,
            outline: facts::unpack(file.path, &facts.outline)?,
            facts,
            origin: Origin::Earlier,
        })
    }
}
