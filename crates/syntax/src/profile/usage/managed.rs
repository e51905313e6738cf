//! The languages of the Java virtual machine, C#, Swift and Dart.

use snapdex_model::{SymbolKind, Visibility};

use super::alternatives;
use super::conventions::{Conventions, Definition, FileUse, OtherSpelling, Reach};
use super::shared::{STRING_JOINS, accessed, elsewhere, field_spellings, first, in_code, with_first};

const MANAGED: Conventions = Conventions {
    are_complete: true,
    privacy_holds: true,
    is_published: |_, is_open| is_open,
    is_alternative: alternatives::never,
    overrides_silently: true,
    inherits_constructors: true,
    finds_heirs: true,
    names_file: |_, _, _| false,
    files: FileUse::Module,
    reach: jvm_reach,
    spellings: jvm_spellings,
    inert_bases: &["Object", "Serializable", "Cloneable", "Exception", "RuntimeException"],
    joins: STRING_JOINS,
    lookups: &["getMethod", "getDeclared", "forName", "loadClass", "findVirtual"],
    loaders: &[],
    listers: &[],
};

pub static JVM: Conventions = Conventions {
    is_alternative: alternatives::in_source_sets,
    inherits_constructors: false,
    names_file: |path, stem, name| path.ends_with(".java") && stem == name,
    ..MANAGED
};

pub static CSHARP: Conventions = Conventions {
    are_complete: false,
    reach: csharp_reach,
    spellings: csharp_spellings,
    inert_bases: &["Object", "object", "Exception", "Attribute", "IDisposable", "IAsyncDisposable", "IEquatable"],
    lookups: &["GetMethod", "GetProperty", "GetType(", "InvokeMember"],
    ..MANAGED
};

pub static SWIFT: Conventions = Conventions {
    are_complete: false,
    finds_heirs: false,
    reach: |it| {
        reach(it, "main init deinit subscript callAsFunction description hash wrappedValue projectedValue CodingKeys")
    },
    // A property wrapper's storage has an underscore before the property's name.
    spellings: |it| Vec::from_iter((it.kind == SymbolKind::Field).then(|| in_code(format!("_{}", it.name)))),
    inert_bases: &["Error", "Sendable", "Equatable", "Hashable"],
    lookups: &["NSSelectorFromString", "NSClassFromString", "Selector("],
    ..MANAGED
};

pub static DART: Conventions = Conventions {
    are_complete: false,
    finds_heirs: false,
    reach: |it| reach(it, "main call toString hashCode noSuchMethod toJson"),
    spellings: field_spellings,
    joins: &[],
    ..MANAGED
};

const JVM_HOOKS: &str = "main premain agentmain toString equals hashCode clone finalize readObject readObjectNoData \
    readResolve writeObject writeReplace serialVersionUID serialPersistentFields apply unapply unapplySeq update \
    methodMissing propertyMissing";
const CSHARP_HOOKS: &str = "Main ToString Equals GetHashCode Dispose DisposeAsync GetEnumerator GetAsyncEnumerator \
    GetAwaiter Deconstruct MoveNext Current";

fn reach(it: &Definition, hooks: &str) -> Option<Reach> {
    let is_data = it.kind == SymbolKind::Variant
        || (it.kind == SymbolKind::Field || accessed(it).is_some()) && it.visibility == Visibility::Public;
    first([
        (it.is_among(hooks) || it.has_modifier(&["operator", "implicit", "given"]), Reach::Language),
        (it.is_decorated, Reach::Decorator),
        (it.has_modifier(&["@Override", "@override", "override"]), Reach::Override),
        (it.has_modifier(&["native", "external", "extern", "actual", "expect", "@objc"]), Reach::Foreign),
        (is_data, Reach::Data),
    ])
}

fn jvm_reach(it: &Definition) -> Option<Reach> {
    // An annotation on a class may write accessors for its fields, or have them stored.
    let is_read_with_class =
        it.kind == SymbolKind::Field && it.outer_head.contains('@') && !it.has_modifier(&["static"]);
    reach(it, JVM_HOOKS).or(is_read_with_class.then_some(Reach::Data))
}

fn csharp_reach(it: &Definition) -> Option<Reach> {
    // Generated code holds the other half of a partial method.
    let is_half = it.kind == SymbolKind::Method && it.has_modifier(&["partial"]);
    reach(it, CSHARP_HOOKS).or(is_half.then_some(Reach::Foreign))
}

/// Templates, Kotlin and Groovy read `getTotal()` as `total`, and Java reads their properties through accessors.
fn jvm_spellings(it: &Definition) -> Vec<OtherSpelling> {
    if it.kind != SymbolKind::Field {
        let property = accessed(it).map(|property| with_first(property, char::to_ascii_lowercase));
        // A container names a component after its class.
        let component =
            (it.kind == SymbolKind::Class && it.is_decorated).then(|| with_first(it.name, char::to_ascii_lowercase));
        return property.into_iter().chain(component).map(elsewhere).collect();
    }
    let property = with_first(it.name, char::to_ascii_uppercase);
    let accessors = ["get", "set", "is"].map(|verb| in_code(format!("{verb}{property}")));
    field_spellings(it).into_iter().chain(accessors).collect()
}

/// Routes leave out `Controller` and `Async`, and markup leaves `Property` out of a bindable property's name.
fn csharp_spellings(it: &Definition) -> Vec<OtherSpelling> {
    let endings = ["Controller", "ViewComponent", "Async", "Property"];
    let short = endings.iter().find_map(|ending| it.name.strip_suffix(ending));
    field_spellings(it).into_iter().chain(short.map(|word| elsewhere(word.to_owned()))).collect()
}
