//! Seeded damage to bundles and registries. A reader may refuse or, with signers, give the very snapshot; no more.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use snapdex_transfer::{Access, Credentials, Error, Output, Reference, Registry, Signers, import};

use super::bundles::{pack, unpack};
use super::{Builder, compress};
use crate::support::{contents, files_under};

const ROUNDS: u64 = 300;

fn mutate(random: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(1..40));
        match random.u8(..6) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            3 => bytes[start..end].fill(*random.choice(b"\0\xff79/.").unwrap()),
            _ => bytes[start..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << random.u8(..8)),
        }
    }
    bytes
}

/// Calls `attempt` for each seed, half of the time with signers, and checks whatever it accepts.
fn fuzz(builder: &Builder, mut attempt: impl FnMut(&mut Rng, Option<&Signers>, &mut Output) -> Result<(), Error>) {
    let (signers, snapshot) = (Signers::read(Path::new(&builder.signers)).unwrap(), contents(&builder.sign()));
    let listed = |files: &[(std::path::PathBuf, Vec<u8>)]| {
        Vec::from_iter(files.iter().filter(|(path, _)| path.extension().is_none_or(|end| end != "sig")).cloned())
    };
    let (arena, mut refused) = (builder.project.beside("arena"), 0);
    for seed in 0..ROUNDS {
        let (mut output, signers) = (Output::prepare(&arena.join("out")).unwrap(), (seed % 2 == 0).then_some(&signers));
        match attempt(&mut Rng::with_seed(seed), signers, &mut output) {
            Ok(()) if signers.is_some() => assert!(listed(&contents(output.path())) == listed(&snapshot), "{seed}"),
            Ok(()) => assert!(snapdex_snapshot::verify(output.path()).unwrap().problems.is_empty(), "{seed}"),
            Err(_) => refused += 1,
        }
        drop(output);
        assert!(files_under(&arena).is_empty(), "{seed}");
    }
    assert!(refused > ROUNDS / 2, "only {refused} of the mutations were noticed");
}

#[test]
fn the_bundle_reader_survives() {
    let builder = Builder::new();
    builder.sign();
    builder.project.stdout(&["bundle", "--out", "../bundle"]);
    let path = builder.project.beside("bundle");
    let (whole, honest) = (fs::read(&path).unwrap(), unpack(&path));
    fuzz(&builder, |random, signers, output| {
        let mut entries = honest.clone();
        let (any, other) = (random.usize(..entries.len()), random.usize(..entries.len()));
        let change = |random: &mut Rng, bytes: &[u8]| mutate(random, bytes.to_vec());
        let kind = random.u8(..6);
        match kind {
            0 => entries.swap(any, other),
            1 => entries[any].name = String::from_utf8_lossy(&change(random, honest[any].name.as_bytes())).into_owned(),
            2 => entries[any].bytes = change(random, &honest[any].bytes),
            3 => {
                // Without the checksum file, a manifest that still parses is believed.
                entries.retain(|entry| !entry.name.ends_with("SHA256SUMS"));
                entries[0].bytes = change(random, &honest[0].bytes);
            }
            _ => {}
        }
        let bundle = match kind {
            4 => compress(&mutate(random, pack(&entries))),
            5 => change(random, &whole),
            _ => compress(&pack(&entries)),
        };
        fs::write(&path, bundle).unwrap();
        import(&path, signers, output.path(), &[], &|_, _| {}).map(drop)
    });
}

#[test]
fn the_registry_reader_survives() {
    let builder = Builder::new();
    builder.publish();
    let root = Path::new(&builder.registry);
    let (objects, pointer) = (files_under(&root.join("objects")), root.join("repositories/repo/latest.json"));
    let registry = Registry::open(&builder.registry, Access::Read, Credentials::from_environment(false)).unwrap();
    fuzz(&builder, |random, signers, output| {
        let (kind, object) = (random.u8(..3), root.join("objects").join(random.choice(&objects).unwrap()));
        let path = if kind == 0 { &pointer } else { &object };
        let honest = fs::read(path).unwrap();
        let damaged = match kind {
            1 => compress(&mutate(random, zstd::decode_all(&honest[..]).unwrap())),
            _ => mutate(random, honest.clone()),
        };
        fs::write(path, damaged).unwrap();
        let result = registry
            .find(&[Reference::Latest("repo".into())], signers)
            .and_then(|admitted| registry.download(&admitted.unwrap(), output.staging(), &[], &|_, _| {}));
        fs::write(path, honest).unwrap();
        result.map(drop)
    });
}
