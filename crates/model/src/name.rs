//! Short strings.

/// An identifier or another short string; most need no allocation.
pub type Name = compact_str::CompactString;
