//! Looks at a folder's files without listing it, where the folder's own stamp shows that it has the same entries.
//!
//! That holds on the usual local file systems of Linux and macOS. FAT, Windows and network mounts may leave a folder's
//! times as they were, or let a program set them back, so there every folder is listed.

pub(super) use system::{Disk, OpenFolder};

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod system {
    use std::os::fd::OwnedFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, Mode, OFlags, Stat, StatFs, fstat, fstatfs, open, openat, statat};

    use crate::walk::Stamp;

    const FOLDER: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

    pub struct Disk<'a> {
        pub root: &'a Path,
        /// The root, if its file system is one to rely on.
        opened: Option<(OwnedFd, Stat)>,
    }

    pub struct OpenFolder {
        pub stamp: Stamp,
        handle: OwnedFd,
    }

    impl<'a> Disk<'a> {
        pub fn at(root: &'a Path, trusts_folders: bool) -> Self {
            let handle = open(root, FOLDER, Mode::empty()).ok();
            let handle = handle.filter(|handle| trusts_folders && fstatfs(handle).is_ok_and(|it| stamps_folders(&it)));
            Self { root, opened: handle.and_then(|handle| fstat(&handle).ok().map(|status| (handle, status))) }
        }

        /// `None` if it has to be listed, as is one on another file system than the root's.
        pub fn open(&self, path: &str) -> Option<OpenFolder> {
            let (root, root_status) = self.opened.as_ref()?;
            let handle = openat(root, if path.is_empty() { "." } else { path }, FOLDER, Mode::empty()).ok()?;
            let status = fstat(&handle).ok().filter(|status| status.st_dev == root_status.st_dev)?;
            Some(OpenFolder { stamp: stamp(&status), handle })
        }
    }

    impl OpenFolder {
        pub fn stamp_of(&self, name: &str) -> Option<Stamp> {
            statat(&self.handle, name, AtFlags::SYMLINK_NOFOLLOW).ok().as_ref().map(stamp)
        }
    }

    #[allow(clippy::unnecessary_cast, reason = "the fields' types differ from one system to the next")]
    fn stamp(status: &Stat) -> Stamp {
        let time = |seconds: i64, fraction: i64| seconds.saturating_mul(1_000_000_000).saturating_add(fraction);
        Stamp {
            size: status.st_size as u64,
            modified_ns: time(status.st_mtime as i64, status.st_mtime_nsec as i64).max(0),
            changed_ns: time(status.st_ctime as i64, status.st_ctime_nsec as i64),
            inode: status.st_ino as u64,
        }
    }

    #[cfg(target_os = "linux")]
    fn stamps_folders(system: &StatFs) -> bool {
        // ext4, XFS, Btrfs, tmpfs, OverlayFS, ZFS and F2FS.
        [0xef53, 0x5846_5342, 0x9123_683e, 0x0102_1994, 0x794c_7630, 0x2fc1_2fc1, 0xf2f5_2010]
            .contains(&(system.f_type as u32))
    }

    #[cfg(target_os = "macos")]
    fn stamps_folders(system: &StatFs) -> bool {
        system.f_fstypename.map(|letter| letter as u8).starts_with(b"apfs\0")
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod system {
    use std::path::Path;

    use crate::walk::Stamp;

    pub struct Disk<'a> {
        pub root: &'a Path,
    }

    pub struct OpenFolder {
        pub stamp: Stamp,
    }

    impl<'a> Disk<'a> {
        pub fn at(root: &'a Path, _trusts_folders: bool) -> Self {
            Self { root }
        }

        pub fn open(&self, _path: &str) -> Option<OpenFolder> {
            None
        }
    }

    impl OpenFolder {
        pub fn stamp_of(&self, _name: &str) -> Option<Stamp> {
            None
        }
    }
}
