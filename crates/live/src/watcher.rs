//! Says which paths may have changed since it was last asked.
//!
//! An edit that was saved before the question has to be in the answer. Linux queues an event before the write
//! returns, so reading that queue is enough. Other systems deliver events later, and the usual way to wait for them
//! is to write a marker file, which a read-only server must not do. There the files' times are swept instead.

#[cfg(target_os = "linux")]
mod inotify;

#[cfg(target_os = "linux")]
pub(crate) use inotify::Watcher;

/// Stands in where there is no watcher; it can't be made.
#[cfg(not(target_os = "linux"))]
#[derive(Debug)]
pub(crate) enum Watcher {}

#[cfg(not(target_os = "linux"))]
impl Watcher {
    pub fn new(_root: &std::path::Path) -> Option<Self> {
        None
    }

    pub fn watch(&self, _folder: &str) {
        match *self {}
    }

    pub fn watch_rules(&self, _file: &std::path::Path) {
        match *self {}
    }

    pub fn watch_content(&self, _file: &str) {
        match *self {}
    }

    pub fn watch_files(&mut self, _files: &[snapdex_index::walk::WalkedFile]) {
        match *self {}
    }

    pub fn is_incomplete(&self) -> bool {
        match *self {}
    }

    pub fn take_paths(&mut self) -> Option<Vec<String>> {
        match *self {}
    }
}
