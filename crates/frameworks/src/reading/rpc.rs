//! Servers that are given their methods in a map, as in Node.js.

use snapdex_model::wiring::{AddedSymbol, Form, Wanted};
use snapdex_model::{ReferenceKind, SymbolKind, Wire};

use super::Reader;
use super::calls::Call;
use super::value::Value;
use crate::rules::{Framework, Registration};

impl<'a> Reader<'a> {
    /// Each entry becomes a method, which overrides the service's and calls its handler. Says whether the rule holds.
    pub(super) fn register(&mut self, framework: &Framework, rule: &Registration, call: &Call<'a>) -> bool {
        let map = call.arguments.get(rule.handlers).map(|handlers| self.followed(handlers));
        let Some((service, Form::List(entries))) = call.arguments.get(rule.service).zip(map.map(|it| &it.form)) else {
            return false;
        };
        let service = self.followed(service);
        let service = service.receiver().filter(|_| service.last_name() == "service").unwrap_or(service).last_name();
        for entry in entries {
            let (key, value) = entry.pair().unwrap_or((entry, entry));
            let method = key.function().map_or(key.word(), |function| function.name);
            if method.is_empty() {
                continue;
            }
            let (name, offset) = (format!("{service}.{method}").into(), entry.span.start);
            self.out.symbols.push(AddedSymbol { name, kind: SymbolKind::Method, span: entry.span });
            let wanted = Wanted::Key(Wire::Rpc, format!("{service}/{method}").into());
            self.add_use(framework, offset, ReferenceKind::Overrides, wanted);
            if let Some(handler) = self.handler(framework, value, None, &Value::default()).candidates.into_iter().next()
            {
                self.add_use(framework, offset, ReferenceKind::Call, Wanted::Definition(Wire::Hook, handler));
            }
        }
        true
    }
}
