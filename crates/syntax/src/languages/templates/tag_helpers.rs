//! The views, components, actions and pages that Razor's tags name.

use snapdex_model::Span;
use snapdex_model::wiring::MarkupRole;

use super::html::{self, Tag};
use crate::builder::Builder;
use crate::marks::span_in;

pub(in crate::languages) fn read_markup(builder: &mut Builder) {
    let text = builder.source();
    for directive in builder.hidden().iter().map(|hole| hole.of(text)) {
        if let Some(layout) = directive.strip_prefix("layout ").and_then(|name| name.trim().rsplit('.').next()) {
            builder.markup.add(MarkupRole::Component, layout, span_in(text, layout));
        }
    }
    html::read_tags(builder, |builder, page, tag| {
        if let Some((role, name)) = named(tag) {
            let is_computed = name.contains(char::is_control);
            let span = if name.is_empty() { Span { end: tag.span.start, ..tag.span } } else { span_in(page, name) };
            if !is_computed || role == MarkupRole::Include {
                builder.markup.add(role, if is_computed { "" } else { name }, span);
            }
        }
    });
}

fn named<'m>(tag: &Tag<'m>) -> Option<(MarkupRole, &'m str)> {
    let handler = tag.attribute("asp-page-handler");
    if tag.name == "partial" {
        Some((MarkupRole::Include, tag.attribute("name")?))
    } else if let Some(component) = tag.name.strip_prefix("vc:") {
        Some((MarkupRole::Component, component))
    } else if tag.name.starts_with(char::is_uppercase) && tag.name.contains(char::is_lowercase) {
        Some((MarkupRole::Component, tag.name.rsplit('.').next()?))
    } else if let Some(action) = tag.attribute("asp-action") {
        Some((MarkupRole::Action(tag.attribute("asp-controller").unwrap_or_default().to_owned()), action))
    } else if let Some(route) = tag.attribute("asp-route") {
        Some((MarkupRole::Route, route))
    } else {
        let page = tag.attribute("asp-page").or(handler.map(|_| ""))?;
        Some((MarkupRole::Page(handler.unwrap_or_default().to_owned()), page))
    }
}
