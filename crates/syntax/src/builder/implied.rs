//! Declares what frameworks imply, as if the file had said it.

use heck::ToUpperCamelCase;
use rustc_hash::FxHashMap;
use snapdex_model::facts::script::DEFAULT_EXPORT;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Family, Flags, NameId, Space};
use snapdex_model::wiring::{
    Field, Implied, ImpliedMember, Keys, MemberForm, Origin, Place, Pointer, Start, Topic, Use, Value, Wanted,
};
use snapdex_model::{ReferenceKind, Span, Symbol, SymbolKind, Wire};

use super::wiring::Places;
use super::{Builder, Draft};

/// What a [`Value`] is seen from.
#[derive(Clone, Copy)]
struct Viewpoint {
    family: Family,
    class: DefId,
    /// What `Own` stands for.
    own: Expr,
    field: Option<DefId>,
    /// Where constants are looked for. A base is not looked for among the bases.
    constants: Space,
}

impl Viewpoint {
    fn of(family: Family, class: DefId) -> Self {
        Self { family, class, own: Expr::This(class), field: None, constants: Space::TYPE | Space::VALUE }
    }
}

impl Builder<'_> {
    /// An instance of the class that a template's variable is named after, as `Order` for `@order`.
    pub fn named_after(&mut self, variable: &str) -> ExprId {
        let name = self.intern(variable.to_upper_camel_case());
        let class = self.add(Expr::Name(name, DefId::ROOT, Space::ANYWHERE));
        self.add(Expr::Instance(class))
    }

    pub(super) fn fields(&self) -> Vec<Field> {
        let names: FxHashMap<_, _> = self.symbols.iter().map(|draft| (draft.def, draft.name_offset)).collect();
        let field = |draft: &Draft| {
            let (def, start) = (self.defs[draft.def.index()], draft.name_offset);
            let name = Span { start, end: start + self.spelling(def.name).len() as u32 };
            let class =
                *names.get(&def.parent).filter(|_| draft.kind == SymbolKind::Field && !def.flags.has(Flags::STATIC))?;
            Some(Field { class, name, opening: Span { end: start, ..draft.span } })
        };
        let mut fields = Vec::from_iter(self.symbols.iter().filter_map(field));
        fields.sort_by_key(|field| field.class);
        fields
    }

    pub(super) fn declare_implied(&mut self, family: Family) {
        let all = std::mem::take(&mut self.additions.implied);
        if all.is_empty() {
            return;
        }
        let (mut places, mut template) = (self.places(), None);
        for implied in all {
            let at = |offset: u32| places.names.get(&offset).copied();
            match implied {
                Implied::Template(name) => template = Some(self.declare_template(&name)),
                Implied::Table { name, whole } => {
                    let id = self.name_of(name);
                    let table = self.declare_member(DefId::ROOT, DefKind::Class, id);
                    self.def(table).space = Space::TYPE;
                    self.symbol(table, SymbolKind::Struct, whole, name);
                    places.names.insert(name.start, table);
                }
                Implied::Base(class, value) => {
                    let Some(class) = class.map_or(Some(DefId::ROOT), at) else { continue };
                    let from = Viewpoint { constants: Space::TYPE, ..Viewpoint::of(family, class) };
                    let value = self.implied_value(&value, from, &places);
                    let ty = self.wrap(Expr::TypeOf, value);
                    self.enter(class);
                    self.silent_base(ty, Flags::INTERFACE);
                    self.leave();
                }
                Implied::Member(member) => _ = self.declare_implied_member(*member, family, &mut places),
                Implied::Holds(field, value) => {
                    let Some(field) = at(field) else { continue };
                    let from = Viewpoint { field: Some(field), ..Viewpoint::of(family, self.def(field).parent) };
                    self.def(field).value = self.implied_value(&value, from, &places);
                }
                Implied::Use { class, place, target, kind, via, framework } => {
                    let from = Viewpoint::of(family, class.and_then(at).unwrap_or(DefId::ROOT));
                    let expr = self.implied_value(&target, from, &places);
                    match via {
                        _ if expr == ExprId::UNKNOWN => {}
                        None => _ = self.site(expr, kind, place.start),
                        Some(wire) => {
                            let wanted = Wanted::Definition(wire, Start::Expr(expr).into());
                            let place = Place::at(place.start);
                            self.additions.wiring.uses.push(Use { place, framework, kind, wanted });
                        }
                    }
                }
                Implied::Provides(wire, key, name) => {
                    let def = name.map_or(template, |name| {
                        let id = self.name_of(name);
                        at(name.start).or_else(|| self.member_named(DefId::ROOT, id))
                    });
                    let pointer = def.map(|def| Pointer::from(Start::Expr(self.add(Expr::Def(def)))));
                    self.additions.provided.extend(pointer.map(|pointer| (Topic::Key(wire), key, Some(pointer))));
                }
                Implied::Setting(key, value) => self.set(key, &value),
            }
        }
    }

    fn declare_template(&mut self, name: &str) -> DefId {
        let name = self.intern(name.to_owned());
        let template = self.create(DefKind::Variable, name);
        self.symbol(template, SymbolKind::Template, Span::from(0..self.source.len()), Span::default()).signature =
            Span::default();
        // A component is what its file exports.
        let export = self.intern(DEFAULT_EXPORT);
        let exported = self.member_named(DefId::ROOT, export).filter(|&def| self.def(def).flags.has(Flags::IMPLIED));
        self.aliases.extend(exported.map(|exported| (exported, template)));
        template
    }

    fn declare_implied_member(&mut self, member: ImpliedMember, family: Family, places: &mut Places) -> Option<()> {
        let class = *places.names.get(&member.class)?;
        let space = match member.form {
            MemberForm::Field => Space::VALUE,
            MemberForm::ClassMethod if family == Family::Ruby => Space::SINGLETON,
            MemberForm::Method | MemberForm::Setter | MemberForm::ClassMethod => Space::METHOD,
        };
        let owner = if member.holder.is_empty() { class } else { self.holder(class, &member.holder) };
        let name = self.intern(member.name.to_string());
        let is_written = self.member_named(owner, name).is_some_and(|written| self.def(written).space.has(space));
        let original = match member.origin {
            Origin::Own(..) => None,
            _ if is_written => return None,
            Origin::Symbol(offset) => Some(*places.names.get(&offset)?),
            Origin::None => None,
        };
        let mut from = Viewpoint { field: original, ..Viewpoint::of(family, class) };
        if owner != class {
            from.own = Expr::Instance(self.add(Expr::Def(class)));
        }
        let value = self.implied_value(&member.value, from, places);
        let is_field = member.form == MemberForm::Field;
        let def = self.declare_member(owner, if is_field { DefKind::Variable } else { DefKind::Function }, name);
        self.def(def).space = space;
        self.def(def).flags |= Flags::STATIC.when(member.form == MemberForm::ClassMethod && family != Family::Ruby);
        match original.map(|field| self.def(field).ty).filter(|_| matches!(member.value, Value::Field)) {
            Some(ty) if ty != ExprId::UNKNOWN => self.def(def).ty = ty,
            _ => self.def(def).value = value,
        }
        if member.form == MemberForm::Setter {
            let ty = original.map(|field| self.def(field).ty).unwrap_or_default();
            self.enter(def);
            self.unnamed_parameter(ty, Flags::NONE);
            self.leave();
        }
        match member.origin {
            Origin::None => self.def(def).flags |= Flags::ASSIGNED,
            Origin::Own(kind, name, whole) => {
                let doc = self.comments_before(whole.start);
                let symbol = self.symbol(def, kind, whole, name);
                (symbol.doc, symbol.is_decorated) = (doc, kind.is_value());
                places.names.insert(name.start, def);
            }
            Origin::Symbol(_) => {
                self.def(def).flags |= Flags::IMPLIED;
                self.aliases.push((def, original?));
            }
        }
        Some(())
    }

    /// The hidden class of this name in `class`, which no name of the language leads to.
    fn holder(&mut self, class: DefId, name: &str) -> DefId {
        let name = self.intern(name.to_owned());
        self.member_named(class, name).filter(|&def| self.def(def).kind == DefKind::Class).unwrap_or_else(|| {
            let holder = self.declare_member(class, DefKind::Class, name);
            self.def(holder).space = Space::NONE;
            self.def(holder).flags |= Flags::IMPLIED;
            holder
        })
    }

    fn implied_value(&mut self, value: &Value, from: Viewpoint, places: &Places) -> ExprId {
        let inner = |builder: &mut Self, value: &Value| builder.implied_value(value, from, places);
        let each = |builder: &mut Self, values: &[Value]| Vec::from_iter(values.iter().map(|it| inner(builder, it)));
        let expr = match value {
            Value::Own if from.class != DefId::ROOT => from.own,
            Value::Unknown | Value::Own => return ExprId::UNKNOWN,
            Value::Field => return from.field.map(|field| self.def(field).value).unwrap_or_default(),
            Value::Written(name) => return self.written(places, *name),
            Value::Constant(path) => return self.constant(path, from),
            Value::Anywhere(name) => Expr::Name(self.intern(name.to_string()), DefId::ROOT, Space::ANYWHERE),
            Value::Module(specifier) => return self.module(specifier.to_string()),
            Value::Holder(name) => {
                let holder = self.holder(from.class, name);
                Expr::Instance(self.add(Expr::Def(holder)))
            }
            Value::Described(name, arguments) => {
                let types = Vec::from_iter(each(self, arguments).into_iter().map(|it| self.wrap(Expr::TypeOf, it)));
                let name = self.intern(name.to_string());
                let class = self.add(Expr::Builtin(name));
                Expr::Instance(self.apply(class, &types))
            }
            Value::Member(object, name) | Value::Method(object, name) => {
                let (object, name) = (inner(self, object), self.intern(name.to_string()));
                let is_apart = matches!(value, Value::Method(..)) && from.family != Family::Python;
                let space = if is_apart { Space::METHOD } else { Space::VALUE };
                return self.wrap(|object| Expr::Member(object, name, space), object);
            }
            Value::Result(callee) => Expr::Call(inner(self, callee), self.list(&[])),
            Value::Instance(class) => {
                let class = inner(self, class);
                return self.wrap(Expr::Instance, class);
            }
            Value::Class(instance) => {
                let instance = inner(self, instance);
                return self.class_of(instance);
            }
            Value::All(values) => {
                let parts = each(self, values);
                return self.all_of(&parts);
            }
            Value::First(values) => {
                return each(self, values).into_iter().find(|&it| it != ExprId::UNKNOWN).unwrap_or_default();
            }
        };
        self.add(expr)
    }

    /// A path such as `Shop::Order`.
    fn constant(&mut self, path: &str, from: Viewpoint) -> ExprId {
        let scope = if path.starts_with("::") { DefId::ROOT } else { from.class };
        let names = path.split("::").filter(|name| !name.is_empty());
        let names: Vec<NameId> = names.map(|name| self.intern(name.to_owned())).collect();
        let Some((&first, rest)) = names.split_first() else { return ExprId::UNKNOWN };
        let first = self.add(Expr::Name(first, scope, from.constants));
        rest.iter().fold(first, |outer, &name| self.add(Expr::Member(outer, name, from.constants)))
    }
}

/// The symbol that an edge comes from, if `innermost` is the one around it. A template renders its own blocks, so what
/// they use is its to use.
pub(super) fn user(symbols: &[Symbol], innermost: Option<u32>) -> Option<u32> {
    let is_in_template = symbols.first().is_some_and(|first| first.kind == SymbolKind::Template);
    let is_block = |position: u32| is_in_template && symbols[position as usize].kind == SymbolKind::Section;
    std::iter::successors(innermost, |&inner| symbols[inner as usize].parent).find(|&position| !is_block(position))
}

/// The same, for a use by a wire. A block overrides for itself, and a view renders what one of its fields names.
pub(super) fn origin(symbols: &[Symbol], innermost: Option<u32>, used: &Use) -> Option<u32> {
    match (&used.wanted, innermost.map(|position| &symbols[position as usize])) {
        _ if used.kind == ReferenceKind::Overrides => innermost,
        (Wanted::Keys(Keys { wire: Wire::Template, .. }), Some(field)) if field.kind == SymbolKind::Field => {
            field.parent
        }
        _ => user(symbols, innermost),
    }
}
