//! Declares names in nested scopes.

mod assignments;
mod lookup;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use snapdex_model::facts::{Def, DefId, DefKind, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span};

pub(crate) use assignments::Assignment;

use super::Builder;
use lookup::Use;

/// Where in its scope a local can be seen.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// From this offset on. Before it, the name means what it does outside.
    From(u32),
    /// Everywhere; among several bindings, this one applies from this offset on.
    Hoisted(u32),
    /// Within this span only.
    Within(Span),
}

#[derive(Clone, Copy)]
struct Scope {
    outer: Option<u32>,
    /// What the declarations in it belong to.
    owner: DefId,
    /// The innermost declaration that is [`Flags::OPEN`].
    open: DefId,
    holds_members: bool,
    /// Whether its members are also locals of the statements that stand directly in it.
    runs_statements: bool,
}

#[derive(Clone, Copy)]
struct Binding {
    def: DefId,
    span: Span,
    is_hoisted: bool,
}

pub(super) struct Scopes {
    all: Vec<Scope>,
    current: u32,
    /// In order of where they start to apply.
    bindings: FxHashMap<(u32, NameId), SmallVec<[Binding; 1]>>,
    /// The first member of each name.
    members: FxHashMap<(DefId, NameId), DefId>,
    uses: Vec<Use>,
    assignments: Vec<Assignment>,
}

impl Scopes {
    pub fn new() -> Self {
        let root = DefId::ROOT;
        Self {
            all: vec![Scope { outer: None, owner: root, open: root, holds_members: true, runs_statements: false }],
            current: 0,
            bindings: FxHashMap::default(),
            members: FxHashMap::default(),
            uses: Vec::new(),
            assignments: Vec::new(),
        }
    }

    fn innermost(&self) -> Scope {
        self.all[self.current as usize]
    }

    fn push(&mut self, scope: Scope) {
        self.all.push(Scope { outer: Some(self.current), runs_statements: false, ..scope });
        self.current = self.all.len() as u32 - 1;
    }

    fn bind(&mut self, scope: u32, name: NameId, def: DefId, reach: Reach) {
        let binding = match reach {
            Reach::From(start) => Binding { def, span: Span { start, end: u32::MAX }, is_hoisted: false },
            Reach::Hoisted(start) => Binding { def, span: Span { start, end: u32::MAX }, is_hoisted: true },
            Reach::Within(span) => Binding { def, span, is_hoisted: false },
        };
        let bindings = self.bindings.entry((scope, name)).or_default();
        bindings.insert(bindings.partition_point(|other| other.span.start <= binding.span.start), binding);
    }
}

impl Builder<'_> {
    /// The innermost declaration that has been entered.
    pub fn owner(&self) -> DefId {
        self.scopes.innermost().owner
    }

    /// Whether a declaration here would be a member, and not a local.
    pub fn is_among_members(&self) -> bool {
        self.scopes.innermost().holds_members
    }

    /// Opens the scope of a function's locals, or of anything else's members. Set [`Flags::OPEN`] first.
    pub fn enter(&mut self, owner: DefId) {
        let def = self.defs[owner.index()];
        let outer = self.scopes.innermost();
        let open = if def.flags.has(Flags::OPEN) { owner } else { outer.open };
        self.scopes.push(Scope { owner, open, holds_members: def.kind != DefKind::Function, ..outer });
    }

    /// Opens a scope of locals.
    pub fn enter_block(&mut self) {
        self.scopes.push(Scope { holds_members: false, ..self.scopes.innermost() });
    }

    pub fn leave(&mut self) {
        self.scopes.current = self.scopes.innermost().outer.unwrap_or(0);
    }

    /// Lets the statements directly in this scope see its members as they would locals, in order.
    pub fn run_statements(&mut self) {
        self.scopes.all[self.scopes.current as usize].runs_statements = true;
    }

    /// A declaration that no name leads to: a closure, an object, an extension.
    pub fn create(&mut self, kind: DefKind, name: NameId) -> DefId {
        self.create_in(self.owner(), kind, name)
    }

    fn create_in(&mut self, parent: DefId, kind: DefKind, name: NameId) -> DefId {
        let flags = Flags::TEST.when(self.defs[parent.index()].flags.has(Flags::TEST));
        self.defs.push(Def { name, parent, kind, flags, space: Space::ALL, ..Def::default() });
        self.parts.push(Vec::new());
        DefId(self.defs.len() as u32 - 1)
    }

    /// Declares a member or a local, whichever the innermost scope holds.
    pub fn declare(&mut self, kind: DefKind, name: NameId, space: Space, reach: Reach) -> DefId {
        self.declare_in(self.scopes.current, kind, name, space, reach)
    }

    /// Declares a name in the innermost scope that is not a block.
    pub fn declare_outside_blocks(&mut self, kind: DefKind, name: NameId, space: Space, reach: Reach) -> DefId {
        let mut scope = self.scopes.current;
        let all = &self.scopes.all;
        while let Some(outer) = all[scope as usize].outer.filter(|&outer| all[outer as usize].owner == self.owner()) {
            scope = outer;
        }
        self.declare_in(scope, kind, name, space, reach)
    }

    fn declare_in(&mut self, number: u32, kind: DefKind, name: NameId, space: Space, reach: Reach) -> DefId {
        let scope = self.scopes.all[number as usize];
        let def = match scope.holds_members {
            true => self.declare_member(scope.owner, kind, name),
            false => self.create(kind, name),
        };
        self.def(def).space = space;
        match reach {
            _ if !scope.holds_members => self.scopes.bind(number, name, def, reach),
            Reach::From(start) | Reach::Hoisted(start) if scope.runs_statements => {
                self.scopes.bind(number, name, def, Reach::From(start));
            }
            _ => {}
        }
        def
    }

    /// Declares a member of `owner`, wherever the walker is.
    pub fn declare_member(&mut self, owner: DefId, kind: DefKind, name: NameId) -> DefId {
        let def = self.create_in(owner, kind, name);
        self.def(def).flags |= Flags::MEMBER;
        self.parts[owner.index()].push(def);
        self.scopes.members.entry((owner, name)).or_insert(def);
        def
    }

    /// Declares a local, even among members.
    pub fn declare_local(&mut self, kind: DefKind, name: NameId, space: Space, reach: Reach) -> DefId {
        let def = self.create(kind, name);
        self.def(def).space = space;
        self.scopes.bind(self.scopes.current, name, def, reach);
        def
    }

    /// Adds a parameter, type parameter, base or glob to the header of the [owner](Self::owner).
    pub fn declare_in_header(&mut self, kind: DefKind, name: NameId) -> DefId {
        let def = match kind {
            _ if name == NameId::EMPTY => self.create(kind, name),
            DefKind::Generic => self.declare_local(kind, name, Space::TYPE, Reach::Hoisted(0)),
            _ => self.declare_local(kind, name, Space::VALUE, Reach::Hoisted(0)),
        };
        let owner = self.owner();
        self.parts[owner.index()].push(def);
        def
    }

    /// Adds a parameter that has only a type to the owner.
    pub fn unnamed_parameter(&mut self, ty: ExprId, flags: Flags) -> DefId {
        let parameter = self.declare_in_header(DefKind::Parameter, NameId::EMPTY);
        self.def(parameter).ty = ty;
        self.def(parameter).flags |= flags;
        parameter
    }

    /// The type parameters of a declaration so far.
    pub fn generics_of(&self, owner: DefId) -> Vec<DefId> {
        let parts = self.parts[owner.index()].iter().copied();
        parts.filter(|part| self.defs[part.index()].kind == DefKind::Generic).collect()
    }

    /// Adds a base to the owner, which extends it or else implements it.
    pub fn inherit(&mut self, ty: ExprId, kind: ReferenceKind) {
        self.mark(ty, kind);
        let owner = self.owner();
        if let Some(offset) = self.site_behind(ty).map(|site| site.offset)
            && self.def(owner).kind == DefKind::Extension
        {
            self.extension_bases.push((offset, owner));
        }
        self.silent_base(ty, Flags::INTERFACE.when(kind == ReferenceKind::Implements));
    }

    /// Adds a base that makes no edge. With [`Flags::INTERFACE`] it is searched after the extended ones.
    pub fn silent_base(&mut self, ty: ExprId, flags: Flags) {
        let base = self.declare_in_header(DefKind::Base, NameId::EMPTY);
        self.def(base).ty = ty;
        self.def(base).flags |= flags;
    }

    /// Makes the owner import all the members of `module`.
    pub fn glob(&mut self, module: ExprId, flags: Flags) {
        let glob = self.declare_in_header(DefKind::Glob, NameId::EMPTY);
        self.def(glob).value = module;
        self.def(glob).flags |= flags;
    }

    /// Says that the variable `name` is of type `ty` within `span`, as after a test of its class.
    pub fn narrow(&mut self, name: NameId, ty: ExprId, span: Span) {
        let narrowed = self.declare_local(DefKind::Variable, name, Space::VALUE, Reach::Within(span));
        self.def(narrowed).ty = ty;
    }

    /// The first member of `owner` with this name so far.
    pub fn member_named(&self, owner: DefId, name: NameId) -> Option<DefId> {
        self.scopes.members.get(&(owner, name)).copied()
    }
}
