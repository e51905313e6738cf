//! Types, interned so that they are copied and compared as numbers.

use rustc_hash::FxHashMap;

use snapdex_model::Name;

use super::{Arguments, DefRef, Engine, FileId, Hit, Origin, Trust, Trusted, Type, TypeList, Types};

/// The most parts of a union or an intersection.
const MAX_PARTS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape<'a> {
    Unknown,
    /// Unknown, but handed over by external code, so that its members are not guessed by name.
    Foreign,
    Null,
    /// A value of an external type, known by the last part of its name.
    External {
        name: &'a str,
        origin: Origin,
        /// The last of its type arguments that mentions the project.
        held: Type,
    },
    /// A value of a class or object type, with as many type arguments as are known.
    Instance(DefRef, TypeList),
    /// A type used as a value or a qualifier. Any external name is one too.
    Static(Type),
    /// A file or a namespace.
    Module(DefRef),
    /// A package whose members the language's rules find.
    Package(u32),
    Function(Hit),
    /// A type parameter.
    Generic(DefRef),
    /// The receiver inside a class, which stands for whichever subtype it is used on.
    This(DefRef),
    /// The receiver inside a class, with only what the class inherits.
    Super(DefRef),
    /// A member type of an open type, which its subtypes define.
    Projection(Type, DefRef),
    Tuple(TypeList),
    Union(TypeList),
    /// All at once; also a function's overloads.
    Intersection(TypeList),
}

/// The parts of a type are trusted as far as the whole is, and the whole as far as its weakest part.
impl Trusted for Shape<'_> {
    fn trust(&self) -> Trust {
        match self {
            Self::Instance(_, list) | Self::Tuple(list) | Self::Union(list) | Self::Intersection(list) => list.trust(),
            Self::Static(ty) | Self::Projection(ty, _) => ty.trust(),
            Self::Function(hit) => hit.trust(),
            _ => Trust::DECLARED,
        }
    }

    fn with_trust(mut self, trust: Trust) -> Self {
        match &mut self {
            Self::Instance(_, list) | Self::Tuple(list) | Self::Union(list) | Self::Intersection(list) => {
                *list = list.with_trust(trust);
            }
            Self::Static(ty) | Self::Projection(ty, _) => *ty = ty.with_trust(trust),
            Self::Function(hit) => *hit = hit.with_trust(trust),
            _ => {}
        }
        self
    }
}

pub(super) struct Interner<'a> {
    /// Each with whether it mentions anything that can be substituted.
    shapes: Vec<(Shape<'a>, bool)>,
    numbers: FxHashMap<Shape<'a>, Type>,
    lists: Vec<Types>,
    list_numbers: FxHashMap<Types, TypeList>,
    packages: Vec<Name>,
}

impl Interner<'_> {
    pub fn new() -> Self {
        Self {
            shapes: vec![(Shape::Unknown, false), (Shape::Foreign, false), (Shape::Null, false)],
            numbers: FxHashMap::default(),
            lists: vec![Types::new()],
            list_numbers: FxHashMap::default(),
            packages: Vec::new(),
        }
    }
}

impl<'a> Engine<'a> {
    pub fn shape(&self, ty: Type) -> Shape<'a> {
        self.types.shapes[ty.index()].0.weakened(ty.trust())
    }

    pub(super) fn is_open(&self, ty: Type) -> bool {
        self.types.shapes[ty.index()].1
    }

    /// The type of a shape other than those that [`Type`] has constants for.
    pub fn intern(&mut self, shape: Shape<'a>) -> Type {
        if let Some(&known) = self.types.numbers.get(&shape) {
            return known.with_trust(shape.trust());
        }
        let is_open = match shape {
            Shape::Generic(_) | Shape::This(_) | Shape::Projection(..) | Shape::Function(_) => true,
            Shape::Static(inner) => self.is_open(inner),
            Shape::Instance(_, list) | Shape::Tuple(list) | Shape::Union(list) | Shape::Intersection(list) => {
                self.slice(list).iter().any(|&part| self.is_open(part))
            }
            _ => false,
        };
        let ty = Type(self.types.shapes.len() as u32);
        self.types.shapes.push((shape.with_trust(Trust::DECLARED), is_open));
        self.types.numbers.insert(shape, ty);
        ty.with_trust(shape.trust())
    }

    pub fn list(&mut self, types: &[Type]) -> TypeList {
        if types.is_empty() {
            return TypeList::EMPTY;
        }
        let list = self.types.list_numbers.entry(Types::from_slice(types)).or_insert_with_key(|types| {
            self.types.lists.push(types.iter().map(|ty| ty.with_trust(Trust::DECLARED)).collect());
            TypeList(self.types.lists.len() as u32 - 1)
        });
        list.with_trust(weakest(types))
    }

    /// The types of a list, without their trust.
    pub(super) fn slice(&self, list: TypeList) -> &[Type] {
        &self.types.lists[list.index()]
    }

    pub fn items(&self, list: TypeList) -> Types {
        self.slice(list).iter().map(|ty| ty.with_trust(list.trust())).collect()
    }

    pub fn instance(&mut self, class: DefRef, arguments: &[Type]) -> Type {
        let arguments = self.list(arguments);
        self.intern(Shape::Instance(class, arguments))
    }

    /// A type as a value.
    pub fn static_of(&mut self, ty: Type) -> Type {
        if ty.is_known() { self.intern(Shape::Static(ty)) } else { ty }
    }

    /// The type that a member is taken from, be the receiver that type itself or an instance of it.
    pub fn without_static(&self, receiver: Type) -> Type {
        if let Shape::Static(ty) = self.shape(receiver) { ty } else { receiver }
    }

    /// The type that a value names.
    pub fn instance_of(&mut self, value: Type) -> Type {
        match self.shape(value) {
            Shape::Static(ty) => ty,
            Shape::Union(parts) => self.map_union(parts, Self::instance_of),
            Shape::Intersection(parts) => {
                let parts: Types =
                    self.items(parts).into_iter().map(|part| self.nested(|engine| engine.instance_of(part))).collect();
                self.intersection(&parts)
            }
            Shape::Foreign | Shape::Null | Shape::Module(_) => value,
            Shape::Instance(..) | Shape::Generic(_) => {
                let signature = self.construct_signature(value);
                self.nested(|engine| engine.call(signature, Arguments::NONE)).weakened(value.trust())
            }
            _ => Type::UNKNOWN,
        }
    }

    /// Whether any type so far lies outside both the project and the language.
    pub(super) fn has_met_libraries(&self) -> bool {
        let is_standard = |origin| matches!(origin, Origin::Known | Origin::Described);
        self.types.shapes.iter().any(|shape| matches!(shape.0, Shape::External { origin, .. } if !is_standard(origin)))
    }

    pub fn module_of(&mut self, file: FileId) -> Type {
        self.intern(Shape::Module(file.root()))
    }

    pub fn package(&mut self, name: &str) -> Type {
        let packages = &mut self.types.packages;
        let number = packages.iter().position(|known| known == name).unwrap_or_else(|| {
            packages.push(name.into());
            packages.len() - 1
        });
        self.intern(Shape::Package(number as u32))
    }

    pub fn package_name(&self, number: u32) -> Name {
        self.types.packages[number as usize].clone()
    }

    /// One of several types. Null and what is unknown give way to the rest.
    pub fn union(&mut self, types: &[Type]) -> Type {
        self.combine(Shape::Union, types)
    }

    pub fn intersection(&mut self, types: &[Type]) -> Type {
        self.combine(Shape::Intersection, types)
    }

    /// Flattens the types that are of the same form already, and drops those that repeat.
    fn combine(&mut self, form: fn(TypeList) -> Shape<'a>, types: &[Type]) -> Type {
        let mut parts = Types::new();
        for ty in types.iter().filter(|ty| ty.is_known()) {
            let inner = match self.shape(*ty) {
                shape @ (Shape::Union(list) | Shape::Intersection(list)) if shape == form(list) => self.slice(list),
                _ => std::slice::from_ref(ty),
            };
            for &part in inner {
                if !parts.contains(&part) && parts.len() < MAX_PARTS {
                    parts.push(part);
                }
            }
        }
        let combined = match parts.as_slice() {
            [] => types.iter().copied().min_by_key(|ty| ty.index()).unwrap_or_default(),
            [only] => *only,
            _ => {
                let list = self.list(&parts);
                self.intern(form(list))
            }
        };
        combined.weakened(weakest(types))
    }

    pub(super) fn map_union(&mut self, parts: TypeList, mut map: impl FnMut(&mut Self, Type) -> Type) -> Type {
        let parts: Types = self.items(parts).into_iter().map(|part| self.nested(|engine| map(engine, part))).collect();
        self.union(&parts)
    }

    pub fn type_argument(&self, ty: Type, position: usize) -> Type {
        let argument = match self.shape(ty) {
            Shape::Instance(_, arguments) => self.slice(arguments).get(position).copied().unwrap_or_default(),
            Shape::Foreign | Shape::External { .. } => Type::FOREIGN,
            _ => Type::UNKNOWN,
        };
        argument.weakened(ty.trust())
    }

    /// The bare name of an instance's class, be it the project's, built in or external.
    pub fn class_name(&self, ty: Type) -> Option<&'a str> {
        match self.shape(ty) {
            Shape::Instance(class, _) | Shape::This(class) => Some(self.name_of(class)),
            Shape::External { name, .. } => Some(name),
            _ => None,
        }
    }
}

fn weakest(types: &[Type]) -> Trust {
    types.iter().fold(Trust::DECLARED, |trust, ty| trust | ty.trust())
}
