//! The names of the members that JavaScript's and TypeScript's syntax implies.

/// What `export default` exports.
pub const DEFAULT_EXPORT: &str = "default";
/// What `module.exports =` or `export =` puts in the place of a module.
pub const WHOLE_EXPORT: &str = "export=";
/// The member of a file that holds what it adds to the global scope.
pub const GLOBAL: &str = "globalThis";
/// A class's constructor.
pub const CONSTRUCTOR: &str = "constructor";
/// The signature that makes an object callable.
pub const CALL_SIGNATURE: &str = "()";
/// The signature that lets `new` be applied to an object.
pub const CONSTRUCT: &str = "new()";
/// What indexing gives.
pub const INDEX: &str = "[]";
/// What iterating gives.
pub const ELEMENT: &str = "__element";
/// What `await` gives.
pub const AWAITED: &str = "__awaited";
/// What a type guard shows its argument to be.
pub const GUARDED: &str = "__guarded";
