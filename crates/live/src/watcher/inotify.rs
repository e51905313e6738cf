//! The watcher on Linux.

use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, Reader, WatchFlags};
use rustix::io::Errno;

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

const EVENTS: WatchFlags = WatchFlags::MODIFY
    .union(WatchFlags::CLOSE_WRITE)
    .union(WatchFlags::ATTRIB)
    .union(WatchFlags::CREATE)
    .union(WatchFlags::DELETE)
    .union(WatchFlags::MOVE)
    .union(WatchFlags::DELETE_SELF)
    .union(WatchFlags::MOVE_SELF)
    .union(WatchFlags::ONLYDIR)
    .union(WatchFlags::DONT_FOLLOW);

#[derive(Debug)]
pub(crate) struct Watcher {
    root: PathBuf,
    queue: OwnedFd,
    watches: Mutex<Watches>,
}

#[derive(Debug, Default)]
struct Watches {
    places: FxHashMap<i32, Place>,
    /// Some folder could not be watched, as when the system's limit is reached.
    is_incomplete: bool,
}

#[derive(Debug)]
enum Place {
    Folder(String),
    /// Git's own folder, whose index says which ignored files are tracked.
    Git,
}

impl Watcher {
    /// A watcher with no watches yet; `None` where events can't be relied on.
    pub fn new(root: &Path) -> Option<Self> {
        if REMOTE_FILE_SYSTEMS.contains(&(rustix::fs::statfs(root).ok()?.f_type as u32)) {
            return None;
        }
        let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
        Some(Self { root: root.to_owned(), queue, watches: Mutex::default() })
    }

    /// Watches the entries of a folder, given relative to the root.
    pub fn watch(&self, folder: &str) {
        self.add(&self.root.join(folder), Place::Folder(folder.to_owned()));
    }

    pub fn watch_git(&self, git_dir: &Path) {
        self.add(git_dir, Place::Git);
    }

    /// The paths that events have named since the last call; `None` if anything may have changed.
    pub fn take_paths(&mut self) -> Option<Vec<String>> {
        let watches = self.watches.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut reader = Reader::new(&self.queue, &mut buffer);
        let (mut paths, mut is_complete) = (Vec::new(), !watches.is_incomplete);
        loop {
            let event = match reader.next() {
                Ok(event) => event,
                Err(Errno::INTR) => continue,
                Err(error) => return (is_complete && error == Errno::AGAIN).then_some(paths),
            };
            match (watches.places.get(&event.wd()), event.file_name().map(|name| name.to_str())) {
                (Some(Place::Folder(folder)), Some(Ok(name))) if folder.is_empty() => paths.push(name.to_owned()),
                (Some(Place::Folder(folder)), Some(Ok(name))) => paths.push(format!("{folder}/{name}")),
                (Some(Place::Folder(folder)), _) => paths.push(folder.clone()),
                (Some(Place::Git), name) => is_complete &= name != Some(Ok("index")),
                (None, _) => is_complete &= !event.events().contains(ReadFlags::QUEUE_OVERFLOW),
            }
            if event.events().contains(ReadFlags::IGNORED) {
                watches.places.remove(&event.wd());
            }
        }
    }

    fn add(&self, path: &Path, place: Place) {
        let added = inotify::add_watch(&self.queue, path, EVENTS);
        let mut watches = self.watches.lock().unwrap_or_else(PoisonError::into_inner);
        match added {
            Ok(watch) => drop(watches.places.insert(watch, place)),
            // The folder's parent reports it when that changes.
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => {}
            Err(_) => watches.is_incomplete = true,
        }
    }
}
