//! Bundles, whole and tampered with.

use std::fs;
use std::io::Read;
use std::path::Path;

use tar::{Archive, EntryType, Header};

use super::{Builder, assert_refused, path_in, text, unrelated};
use crate::support::{Project, contents, copy_folder};

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub kind: EntryType,
    pub bytes: Vec<u8>,
}

pub fn unpack(bundle: &Path) -> Vec<Entry> {
    let mut archive = Archive::new(zstd::Decoder::new(fs::File::open(bundle).unwrap()).unwrap());
    let entries = archive.entries().unwrap().map(Result::unwrap).map(|mut entry| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        Entry { name: text(&entry.path().unwrap()), kind: entry.header().entry_type(), bytes }
    });
    entries.collect()
}

/// An archive, not yet compressed. Names go in GNU's extra entries, where the library lets anything through.
pub fn pack(entries: &[Entry]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for Entry { name, kind, bytes } in entries {
        for (kind, bytes) in [(EntryType::GNULongName, name.as_bytes()), (*kind, bytes)] {
            let mut header = Header::new_gnu();
            header.set_entry_type(kind);
            header.set_size(bytes.len() as u64);
            archive.append_data(&mut header, "entry", bytes).unwrap();
        }
    }
    archive.into_inner().unwrap()
}

#[test]
fn a_bundle_is_the_same_from_any_copy_and_gives_the_snapshot_back() {
    let builder = Builder::new();
    let (project, snapshot) = (&builder.project, builder.sign());
    copy_folder(&snapshot, &project.beside("copy"));
    project.stdout(&["bundle", "--out", "first.tar.zst"]);
    project.stdout(&["bundle", "../copy", "--out", "../second"]);
    assert_eq!(fs::read(project.root().join("first.tar.zst")).unwrap(), fs::read(project.beside("second")).unwrap());

    let (clone, bundle) = (builder.clone_elsewhere(), text(&project.beside("second")));
    assert!(clone.stdout(&["import", &bundle, "--out", "../out"]).contains("its origin was not"));
    assert_eq!(contents(&clone.beside("out")), contents(&snapshot));
    assert!(clone.stdout(&["import", &bundle, "--allowed-signers", &builder.signers]).contains("ci@example.com"));
    assert_eq!(clone.json(&["search", "total"])["freshness"], "fresh");
}

#[test]
fn an_update_needs_the_snapshot_that_it_follows() {
    let (builder, reader) = (Builder::new(), unrelated());
    let (project, first) = (&builder.project, text(&builder.sign()));
    builder.commit("refund");
    let second = builder.sign();
    let [whole, update] = ["whole", "update"].map(|name| text(&project.beside(name)));
    project.stdout(&["bundle", &first, "--out", &whole]);
    project.stdout(&["bundle", "--out", &update, "--since", &first]);
    assert_refused(&reader, &["import", &update], 1, "--since");
    Project::new("").stdout(&["import", &update, "--base", &first]);
    for more in [&["--out", "../out"][..], &[]] {
        reader.stdout(&[&["import", &whole], more].concat());
        assert_eq!(contents(&path_in(&reader.json(&[&["import", &update], more].concat()))), contents(&second));
    }
}

#[test]
fn a_bad_entry_is_refused_by_name() {
    let (builder, reader) = (Builder::new(), unrelated());
    builder.sign();
    builder.project.stdout(&["bundle", "--out", "../bundle"]);
    let (honest, outside) = (unpack(&builder.project.beside("bundle")), reader.beside("outside"));
    let at = honest.iter().position(|entry| entry.name.ends_with("content.zst")).unwrap();
    let file = &honest[at];
    let with = |name: &str, kind, bytes: &[u8]| Entry { name: name.to_owned(), kind, bytes: bytes.to_vec() };
    let added = |entry| pack(&[&honest[..], &[entry]].concat());
    let replaced = |entry| pack(&[&honest[..at], &[entry], &honest[at + 1..]].concat());
    let write = |archive: &[u8]| fs::write(reader.beside("bundle"), zstd::encode_all(archive, 1).unwrap()).unwrap();
    for (archive, cause) in [
        (added(with("snapshot/../../../../outside", file.kind, b"x")), "has `..` in its path"),
        (added(with(&text(&outside), file.kind, b"x")), "has an absolute path"),
        (added(with("snapshot/layers/extra", file.kind, b"x")), "is not listed in the manifest"),
        (added(file.clone()), "is repeated"),
        (added(with(&"x".repeat(2 << 20), file.kind, b"")), "more bytes than it declares"),
        (replaced(with(&file.name, EntryType::Symlink, b"")), "is a link"),
        (replaced(with(&file.name, EntryType::Link, b"")), "is a link"),
        (replaced(with(&file.name, EntryType::Fifo, b"")), "is not a regular file"),
        (replaced(with(&file.name, file.kind, &[&file.bytes[..], b"x"].concat())), "and the manifest declares"),
        (replaced(with(&file.name, file.kind, &vec![0; file.bytes.len()])), "does not match its checksum"),
        (pack(&honest[1..]), "does not start with snapshot/manifest.json"),
        ([pack(&honest), pack(&honest[..1])].concat(), "after the end of its archive"),
    ] {
        write(&archive);
        assert_refused(&reader, &["import", "../bundle"], 1, cause);
    }
    let whole = fs::read(builder.project.beside("bundle")).unwrap();
    for bytes in [&whole[..whole.len() - 1], &whole[..whole.len() / 2], b"not a bundle"] {
        fs::write(reader.beside("bundle"), bytes).unwrap();
        assert_refused(&reader, &["import", "../bundle"], 1, "damaged, cut short or no bundle");
    }
    assert!(!outside.exists());
    write(&pack(&honest));
    reader.stdout(&["import", "../bundle", "--allowed-signers", &builder.signers]);
}
