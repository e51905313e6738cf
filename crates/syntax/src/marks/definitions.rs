//! The marks that define something.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::build::{Frame, Visitor};
use super::{Arity, MODULE, Mark, Trait, span_in};
use crate::builder::Reach;

/// The most parts that a dotted name is split into.
pub(super) const MAX_SEGMENTS: usize = 32;

impl Visitor<'_, '_> {
    pub fn define(&mut self, frame: &mut Frame) {
        let mut mark = *frame.mark;
        let preamble = self.preamble_before(mark.whole.start);
        if mark.has(Trait::Header) {
            self.b.set("module", self.b.text(mark.name));
        }
        let owner = self.owner_of(&mut mark, frame);
        let name = match self.b.text(mark.keyword) {
            "" => self.b.name_of(mark.name),
            keyword => self.b.intern(format!("{keyword} {}", self.b.text(mark.name))),
        };
        let def = self.continued(&mark, owner, name).unwrap_or_else(|| {
            let def = self.declare(&mark, owner, name);
            self.record(def, mark, preamble);
            def
        });
        frame.def = Some(def);
        match self.b.def(def).kind {
            _ if mark.has(Trait::Header) || mark.kind == SymbolKind::Section => return,
            DefKind::Variable => self.b.enter_block(),
            _ => self.b.enter(def),
        }
        frame.scopes += 1;
        if mark.has(Trait::Namespace) {
            self.share(def, true);
        }
        self.declare_receiver(def, &mark);
    }

    pub fn contain(&mut self, frame: &mut Frame) {
        let name = self.b.name_of(frame.mark.name);
        let def = self.b.create(DefKind::Class, name);
        self.b.def(def).flags |= Flags::OPEN.when(frame.mark.has(Trait::Open));
        self.b.enter(def);
        (frame.def, frame.scopes) = (Some(def), 1);
    }

    /// What a definition is a member of, if not the scope around it. Leaves the last part of a dotted name.
    fn owner_of(&mut self, mark: &mut Mark, frame: &mut Frame) -> Option<DefId> {
        if !mark.object.is_empty() {
            return Some(self.table_at(mark.object));
        }
        let written = self.b.text(mark.name);
        let (path, last) = written.rsplit_once('.').filter(|_| mark.has(Trait::Dotted))?;
        mark.name = span_in(self.b.source(), last);
        if mark.has(Trait::Header) {
            let name = self.b.intern(path);
            return Some(self.b.create(DefKind::Module, name));
        }
        for part in path.splitn(MAX_SEGMENTS, '.') {
            let name = self.b.intern(part);
            let def = self.b.declare(DefKind::Module, name, MODULE, Reach::Hoisted(0));
            self.b.def(def).flags |= Flags::OPEN.when(mark.has(Trait::Open));
            self.b.enter(def);
            self.share(def, mark.has(Trait::Open));
            frame.scopes += 1;
        }
        None
    }

    /// Makes the module that has just been entered one part of all the project's modules of its full name.
    fn share(&mut self, module: DefId, is_open: bool) {
        let (mut parts, mut def) = (Vec::new(), module);
        while def != DefId::ROOT && parts.len() < MAX_SEGMENTS {
            let name = self.b.def(def).name;
            parts.insert(0, self.b.spelling(name).to_owned());
            def = self.b.def(def).parent;
        }
        let whole = self.b.module(parts.join("."));
        let shared = self.b.def(module);
        shared.value = whole;
        shared.flags |= Flags::FALLBACK | (Flags::PRIVATE | Flags::EXPORT_ONLY).when(shared.parent == DefId::ROOT);
        if is_open {
            self.b.glob(whole, Flags::PRIVATE);
        }
    }

    /// The variable at a dotted path, which from now on holds members. One that is not in sight gets a stand-in.
    fn table_at(&mut self, path: Span) -> DefId {
        let (mut found, written) = (Some(DefId::ROOT), self.b.text(path));
        for (position, part) in written.splitn(MAX_SEGMENTS, '.').enumerate() {
            let name = self.b.intern(part);
            found = match position {
                0 => self.b.declared(name, Space::ALL, path.start).map(|def| self.behind(def)),
                _ => found.and_then(|owner| self.b.member_named(owner, name)),
            };
        }
        match found.map(|def| (def, self.b.def(def))) {
            Some((table, def)) if def.kind == DefKind::Variable => {
                (def.kind, def.value) = (DefKind::Object, ExprId::UNKNOWN);
                table
            }
            Some((table, def)) if def.kind != DefKind::Import => table,
            _ => {
                let name = self.b.intern(written);
                let stand_in = self.b.create(DefKind::Object, name);
                self.b.def(stand_in).parent = DefId::ROOT;
                stand_in
            }
        }
    }

    /// The declaration of this file that an alias stands for; else the declaration itself.
    fn behind(&mut self, def: DefId) -> DefId {
        let declaration = *self.b.def(def);
        match (declaration.kind, self.b.expr(declaration.value)) {
            (DefKind::Import, Expr::Def(original)) => original,
            _ => def,
        }
    }

    /// What a clause continues, or the variable that an assignment sets again.
    fn continued(&mut self, mark: &Mark, owner: Option<DefId>, name: NameId) -> Option<DefId> {
        if mark.kind.is_value() && !mark.has(Trait::Sequential) && (owner.is_some() || self.b.is_among_members()) {
            let member = self.b.member_named(owner.unwrap_or(self.b.owner()), name)?;
            let member = Some(member).filter(|&member| self.b.def(member).space == space_of(mark));
            return member.filter(|&member| matches!(self.b.def(member).kind, DefKind::Variable | DefKind::Object));
        }
        self.continue_clause(mark, name)
    }

    fn declare(&mut self, mark: &Mark, owner: Option<DefId>, name: NameId) -> DefId {
        let (kind, space) = (kind_of(mark), space_of(mark));
        let from = if mark.recursive.is_empty() { mark.whole.end } else { mark.recursive.start };
        let reach = if mark.has(Trait::Sequential) { Reach::From(from) } else { Reach::Hoisted(mark.whole.start) };
        let assigned = self.b.declared(name, space, mark.whole.start).filter(|_| mark.has(Trait::Global));
        let assigned = assigned.map(|def| self.behind(def)).filter(|&def| self.b.def(def).kind == DefKind::Variable);
        let is_apart = mark.has(Trait::Header) || (mark.has(Trait::Unbound) && !self.b.is_among_members());
        let def = match owner {
            Some(owner) => self.b.declare_member(owner, kind, name),
            None if is_apart || assigned.is_some() => self.b.create(kind, name),
            None if mark.has(Trait::Global) => self.b.declare_member(DefId::ROOT, kind, name),
            None => {
                if mark.has(Trait::Sequential) && self.b.is_among_members() {
                    self.shadow(name, space);
                }
                self.b.declare(kind, name, space, reach)
            }
        };
        let itself = self.b.add(Expr::Def(def));
        if let Some(variable) = assigned {
            self.b.def(variable).value = itself;
        }
        let is_member = self.b.def(def).flags.has(Flags::MEMBER);
        let is_sequential = is_member && mark.has(Trait::Sequential);
        if is_sequential {
            let alias = self.b.declare_local(DefKind::Import, name, space, reach);
            self.b.def(alias).value = itself;
        }
        let is_unlisted = !self.exports.is_empty()
            && (self.b.owner() == DefId::ROOT && mark.kind == SymbolKind::Function)
            && !self.exports.contains(self.b.text(mark.name));
        let declaration = self.b.def(def);
        declaration.space = space;
        declaration.flags |= Flags::PRIVATE.when(mark.is_private() || is_unlisted)
            | Flags::EXPORT_ONLY.when(is_sequential || mark.has(Trait::Exported))
            | Flags::OPEN.when(mark.has(Trait::Open) || matches!(kind, DefKind::Module | DefKind::Function))
            | Flags::DECLARATION.when(mark.has(Trait::Declaration))
            | Flags::CONSTRUCTOR.when(mark.kind == SymbolKind::Constructor)
            | Flags::INTERFACE.when(mark.kind == SymbolKind::Interface)
            | Flags::TEST.when(mark.has(Trait::Test));
        if mark.has(Trait::Spills) {
            let module = self.closest(&[DefKind::Module]);
            let alias = self.b.declare_member(module, DefKind::Import, name);
            (self.b.def(alias).value, self.b.def(alias).space) = (itself, space);
        }
        if let Some(arity) = mark.arity.filter(|_| kind == DefKind::Function) {
            self.declare_parameters(def, arity);
        }
        def
    }

    /// Other files see the last of several definitions of a name.
    fn shadow(&mut self, name: NameId, space: Space) {
        let first = self.b.member_named(self.b.owner(), name);
        if let Some(first) = first.map(|first| self.b.def(first)).filter(|first| first.space == space) {
            first.flags |= Flags::FALLBACK;
        }
    }

    fn declare_parameters(&mut self, function: DefId, arity: Arity) {
        self.b.enter(function);
        for left in (0..arity.count).rev() {
            let flags =
                Flags::OPTIONAL.when(left < arity.optional) | Flags::VARIADIC.when(left == 0 && arity.is_variadic);
            self.b.unnamed_parameter(ExprId::UNKNOWN, flags);
        }
        self.b.leave();
    }

    fn declare_receiver(&mut self, method: DefId, mark: &Mark) {
        let owner = self.b.def(method).parent;
        if mark.receiver.is_empty() || !matches!(self.b.def(owner).kind, DefKind::Class | DefKind::Object) {
            return;
        }
        let name = self.b.intern(mark.receiver);
        let receiver = self.b.declare_local(DefKind::Variable, name, Space::VALUE, Reach::Hoisted(0));
        match self.b.def(owner).kind {
            DefKind::Class => self.b.def(receiver).ty = self.b.add(Expr::This(owner)),
            _ => self.b.def(receiver).value = self.b.add(Expr::Def(owner)),
        }
    }

    /// Gives a definition the type and the value that are written inside it.
    pub fn complete(&mut self, def: DefId, mark: &Mark) {
        let (ty, value) = (self.expr_at(mark.ty), self.expr_at(mark.value));
        let def = self.b.def(def);
        let is_unset = def.ty == ExprId::UNKNOWN && def.value == ExprId::UNKNOWN;
        if is_unset && matches!(def.kind, DefKind::Variable | DefKind::Function | DefKind::Module) {
            (def.ty, def.value) = (ty, value);
        }
    }

    /// The innermost owner of one of these kinds, or else the file.
    pub fn closest(&mut self, kinds: &[DefKind]) -> DefId {
        let mut def = self.b.owner();
        while def != DefId::ROOT && !kinds.contains(&self.b.def(def).kind) {
            def = self.b.def(def).parent;
        }
        def
    }
}

fn kind_of(mark: &Mark) -> DefKind {
    match mark.kind {
        SymbolKind::Module => DefKind::Module,
        kind if kind.is_callable() => DefKind::Function,
        kind if kind.is_type() => DefKind::Class,
        _ if mark.has(Trait::Table) => DefKind::Object,
        _ => DefKind::Variable,
    }
}

fn space_of(mark: &Mark) -> Space {
    mark.space.unwrap_or(match mark.kind {
        SymbolKind::Module => MODULE,
        SymbolKind::Macro => Space::MACRO,
        SymbolKind::Section => Space::NONE,
        kind if kind.is_type() => Space::TYPE,
        _ => Space::VALUE,
    })
}
