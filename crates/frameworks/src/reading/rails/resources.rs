//! `resources` and `resource`.

use cruet::Inflector;

use super::scope::{Level, Resource, Scope, join, join_names};
use super::{Drawer, Statement};

/// Each action, the part that it is on, what it adds to that part's path and name, and its methods.
const ACTIONS: [(&str, Level, &str, &[&str]); 7] = [
    ("index", Level::Collection, "", &["GET"]),
    ("create", Level::Collection, "", &["POST"]),
    ("new", Level::New, "", &["GET"]),
    ("edit", Level::Member, "edit", &["GET"]),
    ("show", Level::Member, "", &["GET"]),
    ("update", Level::Member, "", &["PATCH", "PUT"]),
    ("destroy", Level::Member, "", &["DELETE"]),
];

impl<'a> Drawer<'_, 'a> {
    pub(super) fn resource(&mut self, name: &str, is_singleton: bool, statement: Statement<'a>, scope: &Scope) {
        let inner = self.inside(name, is_singleton, statement, &scope.nested());
        self.block(statement.block(), &inner);
        if let Some(names) = statement.option("concerns") {
            self.concerns(names, &inner);
        }
        let lists = |option, action| {
            statement.option(option).map(|list| self.reader.followed(list).items().iter().any(|it| it.word() == action))
        };
        let is_drawn = |action| lists("only", action) != Some(false) && lists("except", action) != Some(true);
        let drawn: Vec<_> =
            ACTIONS.into_iter().filter(|it| is_drawn(it.0) && !(is_singleton && it.0 == "index")).collect();
        for (action, level, added, methods) in drawn {
            let (part, controller) = (inner.on(level), inner.controller_path(inner.controller.clone()));
            self.add(statement, &join(&part.path, added), methods.to_vec(), controller, action, part.named(added));
        }
    }

    /// The scope of a resource's block.
    fn inside(&self, name: &str, is_singleton: bool, statement: Statement<'a>, outer: &Scope) -> Scope {
        let given = |option| self.option(statement, option);
        let (segment, called) = (given("path").unwrap_or(name.to_owned()), given("as").unwrap_or(name.to_owned()));
        let is_shallow = statement.is_set("shallow").unwrap_or(outer.is_shallow);
        let singular = if is_singleton { called.clone() } else { called.to_singular() };
        let collection_path = join(&outer.path, &segment);
        let (base, prefix) = match is_shallow && !is_singleton {
            true => (join(&outer.shallow_path, &segment), &outer.shallow_name),
            false => (collection_path.clone(), &outer.name),
        };
        let parameter = given("param").unwrap_or("id".to_owned());
        let member = |parameter: String| if is_singleton { base.clone() } else { join(&base, &parameter) };
        let plural = if !is_singleton && singular == called { format!("{called}_index") } else { called };
        let resource = Resource {
            member_path: member(format!(":{parameter}")),
            nested_path: member(format!(":{singular}_{parameter}")),
            collection_path,
            collection_name: join_names(&outer.name, &plural),
            member_name: join_names(prefix, &singular),
            new_name: join_names("new", &join_names(&outer.name, &singular)),
        };
        Scope {
            controller: given("controller").or(Some(if is_singleton { name.to_plural() } else { name.to_owned() })),
            module: join(&outer.module, &given("module").unwrap_or_default()),
            action: None,
            level: Level::Resource,
            is_shallow,
            resource,
            ..outer.clone()
        }
    }
}
