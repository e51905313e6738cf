//! Where an expression leads outside the project.

use snapdex_model::facts::Site;
use snapdex_model::{Confidence, Name, OutsideUse, Supplier};

/// A longer chain of members is the data's, and no longer the package's.
const MAX_MEMBERS: usize = 6;

/// How an expression stands to the outside name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// It names it, perhaps through imports.
    Named,
    /// It is a variable or an alias that was set to it.
    Held,
    /// It is a value of that type, or what calling it gave.
    Instance,
    /// It is a member of such a value.
    Member,
}

#[derive(Clone)]
pub(super) struct Lead<'a> {
    pub module: &'a str,
    pub member: Name,
    pub supplier: Supplier,
    pub form: Form,
    pub confidence: Confidence,
}

impl<'a> Lead<'a> {
    pub fn module(module: &'a str, supplier: Supplier) -> Self {
        Self { module, member: Name::default(), supplier, form: Form::Named, confidence: Confidence::Resolved }
    }

    pub fn last_name(&self) -> &str {
        self.member.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is a lone unbound name that is built in, or spelled as no class is. Those are mostly the
    /// project's own, and the references hold them already.
    pub fn is_mere_word(&self) -> bool {
        let is_class = self.member.starts_with(char::is_uppercase) && self.member.contains(char::is_lowercase);
        self.module.is_empty() && !self.member.contains('.') && (self.supplier == Supplier::Standard || !is_class)
    }

    pub fn member(mut self, name: &str) -> Option<Self> {
        // Operators are written as members with such names.
        let is_written = name.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first));
        if !is_written || name.starts_with("__") && self.form != Form::Named {
            return None;
        }
        self.member.push_str(if self.member.is_empty() { "" } else { "." });
        self.member.push_str(name);
        self.form = if matches!(self.form, Form::Named | Form::Held) { Form::Named } else { Form::Member };
        (self.member.matches('.').count() < MAX_MEMBERS).then_some(self)
    }

    /// The same in another form, and no more trusted than `confidence`.
    pub fn seen_as(self, form: Form, confidence: Confidence) -> Self {
        Self { form, confidence: self.confidence.max(confidence), ..self }
    }

    /// What calling it gives: an instance if it is a class by its spelling, and else something of unknown type.
    pub fn called(mut self, is_instantiated: bool) -> Option<Self> {
        if !matches!(self.form, Form::Named | Form::Held) {
            return None;
        }
        if let Some(class) = self.member.strip_suffix(".new") {
            self.member = class.into();
        } else if !is_instantiated {
            if self.supplier == Supplier::Standard || self.module.is_empty() {
                return None;
            }
            self.member.push_str("()");
            return Some(self.seen_as(Form::Instance, Confidence::Candidate));
        }
        Some(self.seen_as(Form::Instance, Confidence::Inferred))
    }

    pub fn used(self, site: &Site) -> OutsideUse {
        let (Self { module, member, supplier, confidence, .. }, Site { offset, line, kind, from, .. }) = (self, *site);
        OutsideUse { module: module.into(), member, supplier, offset, line, kind, from, confidence }
    }
}
