//! Copies what can be reached into an outline and a body, numbered in the order of discovery.
//!
//! The outline is copied first, from the root alone, so that nothing else in the file can change its bytes.

use rustc_hash::FxHashMap;
use snapdex_model::Body;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, ListId, NameId, Renumber, Tables};
use snapdex_model::wiring::Start;

use super::Builder;

pub(super) fn split(builder: &Builder, mut body: Body) -> (Tables, Body) {
    let extensions = (0..).map(DefId).zip(&builder.defs).filter(|(_, def)| def.kind == DefKind::Extension);
    let (local, shared): (Vec<_>, Vec<_>) = extensions.map(|(id, _)| id).partition(|&id| is_in_function(builder, id));
    let mut copier = Copier::new(builder);
    let mut outline = copier.flush(&shared);
    // Every outline of a repository is held at once.
    outline.shrink_to_fit();
    for site in &mut body.sites {
        site.expr = copier.expr(site.expr);
    }
    for import in &mut body.imports {
        (import.module, import.expr) = (copier.name(import.module), copier.expr(import.expr));
    }
    body.wiring.for_pointers(&mut |pointer| {
        if let Start::Expr(expr) = &mut pointer.start {
            *expr = copier.expr(*expr);
        }
    });
    (outline, Body { tables: copier.flush(&local), ..body })
}

fn is_in_function(builder: &Builder, mut def: DefId) -> bool {
    while def != DefId::ROOT && builder.defs[def.index()].kind != DefKind::Function {
        def = builder.defs[def.index()].parent;
    }
    def != DefId::ROOT
}

/// Hands out new numbers, and remembers the old ones in that order.
struct Numbering {
    new: Vec<Option<u32>>,
    old: Vec<u32>,
    copied: usize,
}

impl Numbering {
    /// Number 0 keeps its meaning.
    fn new(count: usize) -> Self {
        let mut numbering = Self { new: vec![None; count], old: Vec::new(), copied: 0 };
        numbering.number(0);
        numbering
    }

    fn number(&mut self, old: u32) -> u32 {
        *self.new[old as usize].get_or_insert_with(|| {
            self.old.push(old);
            self.old.len() as u32 - 1
        })
    }

    fn next_to_copy(&mut self) -> Option<usize> {
        let old = *self.old.get(self.copied)?;
        self.copied += 1;
        Some(old as usize)
    }
}

struct Copier<'b, 't> {
    builder: &'b Builder<'t>,
    /// For each expression, the first that is the same.
    first_equal: Vec<ExprId>,
    defs: Numbering,
    exprs: Numbering,
    names: Numbering,
    lists: Vec<u32>,
    lists_flushed: usize,
}

impl<'b, 't> Copier<'b, 't> {
    fn new(builder: &'b Builder<'t>) -> Self {
        Self {
            builder,
            first_equal: first_equal(&builder.exprs),
            defs: Numbering::new(builder.defs.len()),
            exprs: Numbering::new(builder.exprs.len()),
            names: Numbering::new(builder.names.len()),
            lists: vec![0],
            lists_flushed: 0,
        }
    }

    /// Copies these extensions, all that has a number and is not copied yet, and all that they reach.
    fn flush(&mut self, extensions: &[DefId]) -> Tables {
        let mut tables =
            Tables { extensions: extensions.iter().map(|&def| self.def(def)).collect(), ..Tables::default() };
        loop {
            if let Some(old) = self.exprs.next_to_copy() {
                tables.exprs.push(self.builder.exprs[old].renumbered(self));
            } else if let Some(old) = self.defs.next_to_copy() {
                tables.defs.push(self.builder.defs[old].renumbered(self));
            } else {
                break;
            }
        }
        while let Some(old) = self.names.next_to_copy() {
            tables.text.push_str(&self.builder.names[old]);
            tables.name_ends.push(tables.text.len() as u32);
        }
        self.lists_flushed += self.lists.len();
        tables.lists = std::mem::take(&mut self.lists);
        tables
    }

    fn list(&mut self, list: ListId, number: impl Fn(&mut Self, u32) -> u32) -> ListId {
        let items = self.builder.items(list);
        if items.is_empty() {
            return ListId::EMPTY;
        }
        let copy = ListId((self.lists_flushed + self.lists.len()) as u32);
        self.lists.push(items.len() as u32);
        for &item in items {
            let item = number(self, item);
            self.lists.push(item);
        }
        copy
    }
}

impl Renumber for Copier<'_, '_> {
    fn def(&mut self, def: DefId) -> DefId {
        DefId(self.defs.number(def.0))
    }

    fn expr(&mut self, expr: ExprId) -> ExprId {
        ExprId(self.exprs.number(self.first_equal[expr.index()].0))
    }

    fn name(&mut self, name: NameId) -> NameId {
        NameId(self.names.number(name.0))
    }

    fn defs(&mut self, list: ListId) -> ListId {
        self.list(list, |copier, def| copier.def(DefId(def)).0)
    }

    fn exprs(&mut self, list: ListId) -> ListId {
        self.list(list, |copier, expr| copier.expr(ExprId(expr)).0)
    }
}

/// Finds the names, members and literals that repeat, so that each is stored and resolved once.
fn first_equal(exprs: &[Expr]) -> Vec<ExprId> {
    let mut seen = FxHashMap::with_capacity_and_hasher(exprs.len() / 4, Default::default());
    let mut first: Vec<ExprId> = Vec::with_capacity(exprs.len());
    for (id, &expr) in (0..).map(ExprId).zip(exprs) {
        let shared = match expr {
            Expr::Member(object, name, space) => Some(Expr::Member(first[object.index()], name, space)),
            Expr::Instance(ty) => Some(Expr::Instance(first[ty.index()])),
            Expr::TypeOf(value) => Some(Expr::TypeOf(first[value.index()])),
            Expr::Name(..) | Expr::Def(_) | Expr::Builtin(_) | Expr::Module(_) | Expr::This(_) | Expr::Null => {
                Some(expr)
            }
            _ => None,
        };
        first.push(shared.map_or(id, |shared| *seen.entry(shared).or_insert(id)));
    }
    first
}
