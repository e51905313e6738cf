//! What the blocks around a route give it.

/// Which part of a resource a block is about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Level {
    /// None, or what is nested in it.
    #[default]
    Outside,
    /// The block is the resource's own.
    Resource,
    Collection,
    Member,
    New,
}

/// The paths and the names of a resource's parts.
#[derive(Clone, Default)]
pub(super) struct Resource {
    pub collection_path: String,
    pub member_path: String,
    pub nested_path: String,
    pub collection_name: String,
    pub member_name: String,
    pub new_name: String,
}

#[derive(Clone, Default)]
pub(super) struct Scope {
    pub path: String,
    pub module: String,
    pub name: String,
    pub controller: Option<String>,
    pub action: Option<String>,
    pub is_shallow: bool,
    /// The path and the name without what resources added to them.
    pub shallow_path: String,
    pub shallow_name: String,
    pub level: Level,
    pub resource: Resource,
    pub is_nested: bool,
    pub depth: usize,
}

fn join_with(separator: char, left: &str, right: &str) -> String {
    match (left.trim_end_matches(separator), right.trim_matches(separator)) {
        (only, "") | ("", only) => only.to_owned(),
        // An optional segment brings its own slash.
        (left, right) if right.starts_with("(/") || right.starts_with("(.") => format!("{left}{right}"),
        (left, right) => format!("{left}{separator}{right}"),
    }
}

pub(super) fn join(left: &str, right: &str) -> String {
    join_with('/', left, right)
}

pub(super) fn join_names(left: &str, right: &str) -> String {
    join_with('_', left, right)
}

impl Scope {
    pub fn within(&self, path: &str, module: &str, name: &str) -> Self {
        let mut inner = Self {
            path: join(&self.path, path),
            module: join(&self.module, module),
            name: join_names(&self.name, name),
            ..self.clone()
        };
        if !self.is_nested {
            (inner.shallow_path, inner.shallow_name) =
                (join(&self.shallow_path, path), join_names(&self.shallow_name, name));
        }
        inner
    }

    /// What stands directly in a resource's block is nested in one of its members.
    pub fn nested(&self) -> Self {
        let mut inner = self.clone();
        if self.level == Level::Resource {
            (inner.path, inner.name) = (self.resource.nested_path.clone(), self.resource.member_name.clone());
            (inner.level, inner.is_nested) = (Level::Outside, true);
        }
        inner
    }

    pub fn on(&self, level: Level) -> Self {
        let resource = &self.resource;
        let (path, name) = match level {
            Level::Member => (resource.member_path.clone(), &resource.member_name),
            Level::New => (join(&resource.collection_path, "new"), &resource.new_name),
            _ => (resource.collection_path.clone(), &resource.collection_name),
        };
        Self { path, name: name.clone(), level, is_nested: true, ..self.clone() }
    }

    /// The whole name of a route. On a member or a collection, the route's own comes first.
    pub fn named(&self, own: &str) -> String {
        if self.level == Level::Outside { join_names(&self.name, own) } else { join_names(own, &self.name) }
    }

    pub fn controller_path(&self, controller: Option<String>) -> Option<String> {
        controller.map(|name| if name.starts_with('/') { name } else { join(&self.module, &name) })
    }
}
