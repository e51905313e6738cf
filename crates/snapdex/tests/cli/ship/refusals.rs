//! A registry that was damaged or tampered with installs nothing.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use snapdex_snapshot::Digest;

use super::{Builder, assert_refused, compress, manifest, unrelated};

/// Makes `pointer` lead to this manifest, and leaves its signature.
fn swap_manifest(builder: &Builder, pointer: &Path, manifest: &Value) {
    let bytes = serde_json::to_vec(manifest).unwrap();
    let digest = Digest::of(&bytes);
    fs::write(Path::new(&builder.registry).join(format!("objects/{digest}.0.zst")), compress(&bytes)).unwrap();
    let mut fields: Value = serde_json::from_slice(&fs::read(pointer).unwrap()).unwrap();
    (fields["manifest_sha256"], fields["manifest_size"]) = (json!(digest), json!(bytes.len()));
    fs::write(pointer, fields.to_string()).unwrap();
}

#[test]
fn a_bad_object_is_refused_until_it_is_published_again() {
    let (builder, reader) = (Builder::new(), unrelated());
    builder.publish();
    let object = builder.object(&builder.sign(), "content.zst");
    let whole = fs::read(&object).unwrap();
    let plain = zstd::decode_all(&whole[..]).unwrap();
    let changed = [&[!plain[0]], &plain[1..]].concat();
    for (bytes, cause) in [
        (compress(&changed), "content.zst does not match its checksum"),
        (compress(&plain[1..]), "fewer bytes than the manifest declares"),
        (compress(&[&plain[..], &vec![0; 1 << 20]].concat()), "more bytes than the manifest declares"),
        (vec![0; 1 << 20], "more bytes than it may"),
        (whole[..whole.len() / 2].to_vec(), "is damaged"),
    ] {
        fs::write(&object, bytes).unwrap();
        assert_refused(&reader, &builder.fetch(), 1, cause);
    }
    builder.project.stdout(&["publish", "--to", &builder.registry, "--force"]);
    assert_eq!(zstd::decode_all(&fs::read(&object).unwrap()[..]).unwrap(), plain);
    fs::remove_file(&object).unwrap();
    assert_refused(&reader, &builder.fetch(), 1, "is missing");
}

#[test]
fn a_valid_snapshot_of_another_commit_or_repository_is_refused() {
    let builder = Builder::new();
    builder.publish();
    let old = builder.pointer(&builder.sign());
    builder.commit("refund");
    builder.publish();
    let clone = builder.clone_elsewhere();
    clone.stdout(&builder.fetch());
    fs::copy(&old, builder.pointer(&builder.sign())).unwrap();
    assert_refused(&clone, &builder.fetch(), 1, "leads to a snapshot of repo at");
    let other = Path::new(&builder.registry).join("repositories/other");
    fs::create_dir(&other).unwrap();
    fs::copy(&old, other.join("latest.json")).unwrap();
    let fetch = [&builder.fetch()[..], &["--latest", "--name", "other"]].concat();
    assert_refused(&clone, &fetch, 1, "the pointer for other leads to");
}

#[test]
fn a_swapped_manifest_is_refused_with_signers_and_stays_in_its_folder_without() {
    let (builder, reader) = (Builder::new(), unrelated());
    builder.publish();
    let (honest, pointer) =
        (manifest(builder.sign()), Path::new(&builder.registry).join("repositories/repo/latest.json"));
    let outside = reader.beside("outside");
    for (field, value, cause) in [
        ("/files/0/path", json!("../../../../outside"), "not a plain relative path"),
        ("/files/0/path", json!(outside), "not a plain relative path"),
        ("/id", json!("../../outside"), "not a hexadecimal id"),
        ("/repositories/0/base", json!("0123456789abcdef"), "lists no files for layer"),
        ("/files/0/size", json!(u64::MAX), "was refused"),
    ] {
        let mut swapped = honest.clone();
        *swapped.pointer_mut(field).unwrap() = value;
        swap_manifest(&builder, &pointer, &swapped);
        assert_refused(&reader, &builder.fetch(), 1, "signature does not match");
        assert_refused(&reader, &builder.fetch()[..3], 1, cause);
    }
    assert!(!outside.exists());
    fs::write(&pointer, "<html>").unwrap();
    assert_refused(&reader, &builder.fetch(), 1, "latest.json is malformed");
    fs::write(&pointer, r#"{"registry_version": 2}"#).unwrap();
    assert_refused(&reader, &builder.fetch(), 2, "Upgrade snapdex");
}
