//! The keys of the settings in the outlines of C#, Kotlin, Scala, Swift and Dart.

/// The language, where its family has several.
pub const LANGUAGE: &str = "language";
/// A package or namespace that the file declares something in. The first is the file's own.
pub const PACKAGE: &str = "package";
/// A package around the file's own, whose names need no import.
pub const OUTER_PACKAGE: &str = "outer package";
/// The qualified name of a declaration that is not in the file's own package.
pub const STRAY_MEMBER: &str = "stray member";
/// The name of a class that the file declares a part of.
pub const PARTIAL: &str = "partial";
/// Present, and empty, if the file imports names for its whole project.
pub const GLOBAL_IMPORTS: &str = "global imports";
/// A Swift module that the file imports.
pub const IMPORTED_MODULE: &str = "imported module";
/// A Swift module that the file passes on to the importers of its own.
pub const EXPORTED_MODULE: &str = "exported module";
/// The name of a Dart library, or in a manifest that of a package.
pub const NAME: &str = "name";
/// A name that an import of the file hides.
pub const HIDDEN: &str = "hidden";

/// The first names of the standard packages of Java's virtual machine.
pub const STANDARD_PACKAGES: [&str; 3] = ["java", "kotlin", "scala"];
