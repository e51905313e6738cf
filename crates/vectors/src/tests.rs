use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use snapdex_embed::{VectorBatch, VectorFilter, VectorIndex, VectorRow, VectorStore, math};

use crate::runtime::Task;
use crate::{LanceStore, table_url};

const DIMENSIONS: usize = 16;
const ROWS: u64 = 1500;

fn rows() -> Vec<(VectorRow, Vec<f32>)> {
    let mut random = fastrand::Rng::with_seed(1);
    let row = |number: u64| {
        let mut vector: Vec<f32> = (0..DIMENSIONS).map(|_| random.f32() - 0.5).collect();
        math::normalise(&mut vector);
        (VectorRow { key: u64::MAX - number, file: (number / 10) as u32, kind: (number % 3) as u8 }, vector)
    };
    (0..ROWS).map(row).collect()
}

fn write(store: LanceStore, layer: &Path) {
    fs::create_dir(layer).unwrap();
    let mut sink = store.create(layer, DIMENSIONS).unwrap();
    for rows in rows().chunks(400) {
        let mut batch = VectorBatch::default();
        rows.iter().for_each(|(row, vector)| batch.push(*row, vector));
        sink.append(batch).unwrap();
    }
    sink.finish().unwrap();
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { contents(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() })
        .collect()
}

fn check_searches(index: &dyn VectorIndex, tolerance: f32) {
    let rows = rows();
    let (target, query) = &rows[700];
    let filters = [
        (None, None),
        (Some(vec![3..5, 140..141]), None),
        (Some(vec![0..1, 9..10]), Some(vec![2])),
        (Some(vec![]), None),
    ];
    for (files, kinds) in filters {
        let filter = VectorFilter { files, kinds };
        let allowed = rows.iter().filter(|(row, _)| filter.allows(*row));
        let mut expected: Vec<_> = allowed.map(|(row, vector)| (*row, math::dot(query, vector))).collect();
        expected.sort_by(|left, right| right.1.total_cmp(&left.1));
        let found = index.search(query, &filter, 10).unwrap();
        assert_eq!(found.len(), expected.len().min(10), "{filter:?}");
        for (found, (_, best)) in found.iter().zip(&expected).take(5) {
            let (_, own) = expected.iter().find(|(row, _)| *row == found.row).unwrap();
            assert!((found.cosine - own).abs() < tolerance && best - own < tolerance, "{filter:?}: {found:?}");
        }
    }
    assert!(math::dot(&index.vector(target.key).unwrap().unwrap(), query) > 0.999);
    assert_eq!(index.vector(7).unwrap(), None);
    assert!(index.search(&query[1..], &VectorFilter::default(), 1).is_err());
}

#[test]
fn a_moved_table_is_searched_without_a_write_and_filters_come_before_the_limit() {
    for (store, has_ann) in [(LanceStore::default(), false), (LanceStore { min_rows_for_ann: 1000 }, true)] {
        let folder = tempfile::tempdir().unwrap();
        let (built, moved) = (folder.path().join("built-here #1 é"), folder.path().join("moved 100%25 [é]"));
        write(store, &built);
        fs::rename(&built, &moved).unwrap();
        assert_eq!(moved.join("vectors.lance/_indices").exists(), has_ann);
        let before = contents(folder.path());
        assert!(before.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("built-here")));

        check_searches(&*store.open(&moved).unwrap(), if has_ann { 0.01 } else { 0.001 });
        assert!(contents(folder.path()) == before);
    }
}

#[test]
fn a_missing_or_malformed_table_is_an_error() {
    let (folder, store) = (tempfile::tempdir().unwrap(), LanceStore::default());
    assert!(store.open(folder.path()).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let layer = folder.path().join("layer");
    write(store, &layer);
    for (path, bytes) in contents(&layer.join("vectors.lance/data")) {
        fs::write(path, vec![0xff; bytes.len()]).unwrap();
    }
    assert!(store.open(&layer).unwrap().search(&rows()[0].1, &VectorFilter::default(), 1).is_err());
}

#[test]
fn a_table_whose_data_lies_elsewhere_is_refused() {
    let (folder, store) = (tempfile::tempdir().unwrap(), LanceStore::default());
    let (original, clone) = (folder.path().join("original"), folder.path().join("clone"));
    write(store, &original);
    fs::create_dir(&clone).unwrap();
    let (from, to) = (table_url(&original).unwrap(), table_url(&clone).unwrap());
    let task = Task::spawn(async move { Ok(lance::Dataset::open(&from).await?.shallow_clone(&to, 1, None).await?) });
    task.unwrap().wait().unwrap();
    assert!(store.open(&clone).err().unwrap().to_string().contains("outside its folder"));
}

/// The kept snapshot is too small to have such a table. Like it, this one is never made again.
#[test]
fn a_version_1_table_with_an_ann_index_is_searched() {
    let layer = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../snapshots/v1/large-layer");
    let index = LanceStore::default().open(&layer).unwrap();
    for key in (0..ROWS).step_by(100).map(|number| u64::MAX - number) {
        let found = index.search(&index.vector(key).unwrap().unwrap(), &VectorFilter::default(), 3).unwrap();
        assert!(found.len() == 3 && found[0].row.key == key && found[0].cosine > 0.98, "{found:?}");
    }
}
