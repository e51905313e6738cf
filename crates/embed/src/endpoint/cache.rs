//! Keeps an endpoint's vectors by the text that they were made from.
//!
//! Each model has a file of records that is only appended to. A record is the XXH3-128 of the input, the vector
//! as `f16`, and the XXH3-64 of both. Beside it lies the vector of the probe, which tells models of one name apart.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use half::f16;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{EmbeddingClient, Endpoint};
use crate::cache::{sha256, write_atomically};
use crate::{Error, InputRules, ModelCache, Result, math};

const KEY_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 8;
const PROBE_FILE: &str = "probe.json";
/// One model's answers vary a little with the hardware and the batch.
const SAME_MODEL_COSINE: f32 = 0.98;

/// An [`EmbeddingClient`] that never asks for the same text twice, even in a later run or after a failed one.
pub struct EndpointCache {
    client: EmbeddingClient,
    path: PathBuf,
    file: File,
    offsets: FxHashMap<u128, u64>,
}

impl EndpointCache {
    /// Checks that `endpoint` serves the model `name`, and opens its vectors in `cache`.
    pub fn connect(
        endpoint: Endpoint,
        name: &str,
        rules: InputRules,
        batch_size: usize,
        cache: &ModelCache,
    ) -> Result<Self> {
        let (client, probe) = EmbeddingClient::probe(endpoint, name, rules, batch_size)?;
        let folder = cache.folder().join(format!("endpoint-{:.16}", sha256(name.as_bytes())));
        check_model(&client, &probe, &folder)?;
        let path = folder.join(format!("{}.bin", client.dimensions));
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(Error::io(&path))?;
        let mut cache = Self { client, path, file, offsets: FxHashMap::default() };
        cache.read_keys().map_err(Error::io(&cache.path))?;
        Ok(cache)
    }

    /// The client that it asks.
    pub fn client(&self) -> &EmbeddingClient {
        &self.client
    }

    /// The vectors of documents, in their order, rounded to `f16` whether they were cached or not.
    pub fn documents(&mut self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let inputs: Vec<String> = texts.iter().map(|text| self.client.document_input(text)).collect();
        let keys: Vec<u128> = inputs.iter().map(|input| key(input)).collect();
        let mut asked = FxHashSet::default();
        let is_new = |input: &String| !self.offsets.contains_key(&key(input)) && asked.insert(key(input));
        let missing: Vec<String> = inputs.into_iter().filter(is_new).collect();
        for batch in missing.chunks(self.client.batch_size) {
            let vectors = self.client.embed(batch)?;
            self.append(batch, &vectors).map_err(Error::io(&self.path))?;
        }
        keys.iter().map(|key| self.read(self.offsets[key]).map_err(Error::io(&self.path))).collect()
    }

    fn record_bytes(&self) -> usize {
        KEY_BYTES + self.client.dimensions * size_of::<f16>() + CHECKSUM_BYTES
    }

    /// Damaged records are passed over, and so get asked for again.
    fn read_keys(&mut self) -> io::Result<()> {
        let mut record = vec![0; self.record_bytes()];
        self.file.lock_shared()?;
        let mut reader = BufReader::new(&self.file);
        for number in 0..self.file.metadata()?.len() / record.len() as u64 {
            reader.read_exact(&mut record)?;
            if let Some((content, checksum)) = record.split_last_chunk()
                && let Some(key) = content.first_chunk()
                && xxh3_64(content) == u64::from_le_bytes(*checksum)
            {
                self.offsets.insert(u128::from_le_bytes(*key), number * record.len() as u64);
            }
        }
        self.file.unlock()
    }

    fn append(&mut self, inputs: &[String], vectors: &[Vec<f32>]) -> io::Result<()> {
        let size = self.record_bytes();
        let mut records = Vec::new();
        for (input, vector) in inputs.iter().zip(vectors) {
            let start = records.len();
            records.extend(key(input).to_le_bytes());
            records.extend(vector.iter().flat_map(|&value| f16::from_f32(value).to_le_bytes()));
            records.extend(xxh3_64(&records[start..]).to_le_bytes());
        }
        self.file.lock()?;
        // This overwrites the part of a record that an interrupted run left.
        let end = self.file.metadata()?.len() / size as u64 * size as u64;
        self.file.seek(SeekFrom::Start(end))?;
        self.file.write_all(&records)?;
        self.offsets.extend(inputs.iter().map(|input| key(input)).zip((end..).step_by(size)));
        self.file.unlock()
    }

    fn read(&self, offset: u64) -> io::Result<Vec<f32>> {
        let (mut file, mut bytes) = (&self.file, vec![0; self.client.dimensions * size_of::<f16>()]);
        file.lock_shared()?;
        file.seek(SeekFrom::Start(offset + KEY_BYTES as u64))?;
        file.read_exact(&mut bytes)?;
        file.unlock()?;
        Ok(bytes.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32()).collect())
    }
}

/// Vectors of two models can't be compared, so a name has to keep its meaning.
fn check_model(client: &EmbeddingClient, probe: &[f32], folder: &Path) -> Result<()> {
    let earlier =
        fs::read(folder.join(PROBE_FILE)).ok().and_then(|json| serde_json::from_slice::<Vec<f32>>(&json).ok());
    let difference = match earlier {
        None => return write_atomically(folder, PROBE_FILE, serde_json::json!(probe).to_string().as_bytes()),
        Some(earlier) if earlier.len() != probe.len() => format!("{} dimensions, not {}", probe.len(), earlier.len()),
        Some(earlier) if math::dot(&earlier, probe) < SAME_MODEL_COSINE => {
            "another vector for a text, not the same".to_owned()
        }
        Some(_) => return Ok(()),
    };
    Err(client.endpoint.error(format_args!(
        "returned {difference} as in earlier runs of {}; if the model has changed, remove {} and index with --full",
        client.name,
        folder.display()
    )))
}

fn key(input: &str) -> u128 {
    xxh3_128(input.as_bytes())
}
