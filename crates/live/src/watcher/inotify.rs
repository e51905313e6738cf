//! The watcher on Linux.

use std::ffi::{OsStr, OsString};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use rustc_hash::FxHashMap;
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, Reader, WatchFlags};
use rustix::io::Errno;
use snapdex_index::walk::{Stamp, WalkedFile};

/// The file systems that another machine can change without this one's kernel knowing, by their magic numbers.
const REMOTE_FILE_SYSTEMS: [u32; 8] = [
    0x6969,      // NFS
    0xff53_4d42, // CIFS
    0xfe53_4d42, // SMB 2
    0x6573_5546, // FUSE and virtiofs
    0x0102_1997, // 9P
    0x00c3_6400, // Ceph
    0x5346_414f, // AFS
    0x786f_4256, // VirtualBox shared folders
];

const WRITES: WatchFlags = WatchFlags::MODIFY.union(WatchFlags::CLOSE_WRITE).union(WatchFlags::ATTRIB);
const ENTRIES: WatchFlags = WatchFlags::CREATE.union(WatchFlags::DELETE).union(WatchFlags::MOVE);
const ITSELF: WatchFlags = WatchFlags::DELETE_SELF.union(WatchFlags::MOVE_SELF);

/// How many files with one name this process may watch. The user's editor and other servers need watches too.
static ALLOWANCE: LazyLock<usize> = LazyLock::new(|| {
    let limit = std::fs::read_to_string("/proc/sys/fs/inotify/max_user_watches").unwrap_or_default();
    limit.trim().parse().unwrap_or(0) / 8
});
static WATCHED_FILES: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug)]
pub(crate) struct Watcher {
    queue: Arc<Queue>,
    /// Sets the watches of files, and gives the paths of those that changed before it got to them.
    pending: Vec<JoinHandle<Vec<String>>>,
}

#[derive(Debug)]
struct Queue {
    root: PathBuf,
    events: OwnedFd,
    watches: Mutex<Watches>,
}

#[derive(Debug, Default)]
struct Watches {
    /// One file or folder may be watched for several reasons.
    places: FxHashMap<i32, Vec<Place>>,
    /// The inode that each file had when it was last given to `watch_files`.
    inodes: FxHashMap<String, u64>,
    /// This watcher's share of `WATCHED_FILES`.
    files: usize,
    /// Something could not be watched, as when the system's limit is reached.
    is_incomplete: bool,
}

#[derive(Debug, PartialEq, Eq)]
enum Place {
    /// A file or a folder, relative to the root.
    Inside(String),
    /// Anything may have changed after an event about this place itself, or about its entry of this name.
    Outside(OsString),
}

impl Watcher {
    /// A watcher with no watches yet; `None` where events can't be relied on.
    pub fn new(root: &Path) -> Option<Self> {
        if REMOTE_FILE_SYSTEMS.contains(&(rustix::fs::statfs(root).ok()?.f_type as u32)) {
            return None;
        }
        let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
        let queue = Arc::new(Queue { root: root.to_owned(), events, watches: Mutex::default() });
        Some(Self { queue, pending: Vec::new() })
    }

    /// Watches the entries of a folder, given relative to the root. For the root, also that it is not replaced.
    pub fn watch(&self, folder: &str) {
        let Queue { root, .. } = &*self.queue;
        if folder.is_empty() {
            self.watch_name(root);
            for above in root.ancestors().skip(1) {
                self.queue.add(above, WatchFlags::MOVE_SELF, Place::Outside(OsString::new()));
            }
        }
        let events = WRITES | ENTRIES | ITSELF | WatchFlags::ONLYDIR | WatchFlags::DONT_FOLLOW;
        self.queue.add(&root.join(folder), events, Place::Inside(folder.to_owned()));
    }

    /// Watches a file that can lie anywhere, need not exist, and bears on the whole tree.
    pub fn watch_rules(&self, file: &Path) {
        self.watch_name(file);
        // Users point git at `/dev/null` to turn a file off, and every program writes there.
        if file.is_file() {
            self.queue.add(file, WatchFlags::MODIFY | WatchFlags::ATTRIB | ITSELF, Place::Outside(OsString::new()));
        }
    }

    /// Watches for writes to one file under the root, through any of its names.
    pub fn watch_content(&self, file: &str) {
        self.queue.add(&self.queue.root.join(file), WatchFlags::MODIFY, Place::Inside(file.to_owned()));
    }

    /// Watches the files of a walk themselves, since a folder's watch misses a write through a hard link elsewhere.
    ///
    /// That takes about as long as the walk did, so it goes on while the caller answers.
    pub fn watch_files(&mut self, files: &[WalkedFile]) {
        let mut watches = self.queue.watches();
        let is_new = |file: &&WalkedFile| watches.inodes.get(&file.path) != Some(&file.stamp.inode);
        let new = Vec::from_iter(files.iter().filter(is_new).map(|file| (file.path.clone(), file.stamp)));
        if new.is_empty() {
            return;
        }
        let queue = Arc::clone(&self.queue);
        let add = move || {
            new.into_iter().filter(|(path, stamp)| !queue.add_file(path, stamp)).map(|(path, _)| path).collect()
        };
        match std::thread::Builder::new().spawn(add) {
            Ok(thread) => self.pending.push(thread),
            Err(_) => watches.is_incomplete = true,
        }
    }

    /// Whether something could not be watched, so that it is of no further use.
    pub fn is_incomplete(&self) -> bool {
        self.queue.watches().is_incomplete
    }

    /// The paths that events have named since the last call; `None` if anything may have changed.
    pub fn take_paths(&mut self) -> Option<Vec<String>> {
        let mut paths = Vec::from_iter(self.pending.drain(..).filter_map(|thread| thread.join().ok()).flatten());
        let mut watches = self.queue.watches();
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut reader = Reader::new(&self.queue.events, &mut buffer);
        let mut is_complete = !watches.is_incomplete;
        loop {
            let event = match reader.next() {
                Ok(event) => event,
                Err(Errno::INTR) => continue,
                Err(error) => return (is_complete && error == Errno::AGAIN).then_some(paths),
            };
            let name = event.file_name().map(|name| OsStr::from_bytes(name.to_bytes()));
            for place in watches.places.get(&event.wd()).into_iter().flatten() {
                match (place, name.and_then(OsStr::to_str)) {
                    (Place::Inside(folder), Some(name)) if folder.is_empty() => paths.push(name.to_owned()),
                    (Place::Inside(folder), Some(name)) => paths.push(format!("{folder}/{name}")),
                    (Place::Inside(path), None) => paths.push(path.clone()),
                    (Place::Outside(entry), _) => is_complete &= name.is_some_and(|name| name != entry),
                }
            }
            if event.events().contains(ReadFlags::QUEUE_OVERFLOW) {
                is_complete = false;
                watches.inodes.clear();
            }
            if event.events().contains(ReadFlags::IGNORED) {
                watches.forget(event.wd());
            }
        }
    }

    /// Watches for `path` to come, go or be replaced, from the nearest folder above it that exists.
    fn watch_name(&self, path: &Path) {
        let mut steps = path.ancestors().skip(1).zip(path.ancestors().map(Path::file_name));
        if let Some((folder, Some(name))) = steps.find(|(folder, _)| folder.is_dir()) {
            self.queue.add(folder, ENTRIES | ITSELF, Place::Outside(name.to_owned()));
        }
    }
}

impl Queue {
    fn watches(&self) -> MutexGuard<'_, Watches> {
        self.watches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether `place` is watched now, and was not before.
    fn add(&self, path: &Path, events: WatchFlags, place: Place) -> bool {
        let added = inotify::add_watch(&self.events, path, events | WatchFlags::MASK_ADD);
        let mut watches = self.watches();
        match added {
            Ok(watch) => {
                let places = watches.places.entry(watch).or_insert_with(|| Vec::with_capacity(1));
                let is_new = !places.contains(&place);
                places.extend(is_new.then_some(place));
                return is_new;
            }
            // The folder above reports it when that changes.
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => {}
            Err(_) => watches.is_incomplete = true,
        }
        false
    }

    /// Returns whether the file still has this stamp. Past the allowance, only a file with other names is watched.
    fn add_file(&self, path: &str, stamp: &Stamp) -> bool {
        let file = self.root.join(path);
        let is_wanted = WATCHED_FILES.load(Ordering::Relaxed) < *ALLOWANCE
            || file.symlink_metadata().is_ok_and(|metadata| metadata.nlink() > 1);
        let is_added = is_wanted && self.add(&file, WRITES | WatchFlags::DONT_FOLLOW, Place::Inside(path.to_owned()));
        let mut watches = self.watches();
        watches.inodes.insert(path.to_owned(), stamp.inode);
        watches.files += usize::from(is_added);
        WATCHED_FILES.fetch_add(usize::from(is_added), Ordering::Relaxed);
        drop(watches);
        !is_wanted || file.symlink_metadata().is_ok_and(|metadata| Stamp::of(&metadata) == *stamp)
    }
}

impl Watches {
    /// The system has ended a watch, because its file or folder is gone.
    fn forget(&mut self, watch: i32) {
        for place in self.places.remove(&watch).into_iter().flatten() {
            if let Place::Inside(path) = place
                && self.inodes.remove(&path).is_some()
                && self.files > 0
            {
                self.files -= 1;
                WATCHED_FILES.fetch_sub(1, Ordering::Relaxed);
            }
        }
    }
}

impl Drop for Watches {
    fn drop(&mut self) {
        WATCHED_FILES.fetch_sub(self.files, Ordering::Relaxed);
    }
}
