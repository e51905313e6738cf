//! The part of the page that shows what the application is made of.

use snapdex_analysis::code::{join_repository, place_of};
use snapdex_analysis::dependencies::Manifests;
use snapdex_analysis::projects::Projects;
use snapdex_analysis::routes::{declared_in, handler_of, split_method};

use super::html::Text;
use super::services;
use crate::Result;
use crate::health::survey::Survey;
use crate::text::{counted, push_line};

const MOST_ROUTES: usize = 500;
/// A longer table starts closed.
const MOST_SHOWN_AT_ONCE: usize = 25;

pub(super) fn write(survey: &Survey) -> Result<String> {
    let (view, mut html) = (survey.view, String::new());
    let manifests = Manifests::new(view, 0..view.repositories().len())?;
    let projects = Projects::find(survey.context, &manifests, &survey.files)?;
    if projects.are_several() {
        write_services(&mut html, survey, &projects);
    }
    write_routes(&mut html, survey)?;
    Ok(html)
}

fn write_routes(html: &mut String, survey: &Survey) -> Result<()> {
    let (view, mut rows) = (survey.view, String::new());
    let mut routes = declared_in(view, &survey.files)?;
    routes.sort_by_key(|(file, route)| (file.repository, split_method(route.label).1));
    for (_, route) in routes.iter().take(MOST_ROUTES) {
        let ((method, pattern), declared) = (split_method(route.label), view.symbol(route.symbol)?);
        let handler = handler_of(view, route)?;
        let name = handler.filter(|it| it.id != declared.id).map(|it| it.qualified_name());
        let name = name.unwrap_or_else(|| if handler.is_some() { "written in place" } else { "not known" }.to_owned());
        let (method, place) = (method.unwrap_or("any"), place_of(view, &handler.unwrap_or(declared))?);
        push_line!(rows, r#"<tr><td><b class="method">{}</b> <code>{}</code></td>"#, Text(method), Text(pattern));
        push_line!(rows, "<td>{}<small>{}</small></td></tr>", Text(&name), Text(&place));
    }
    if routes.is_empty() {
        return Ok(());
    }
    let (count, open) = (counted(routes.len(), "route"), if routes.len() <= MOST_SHOWN_AT_ONCE { " open" } else { "" });
    push_line!(
        html,
        "<h2>Routes</h2><p>The URLs that the application serves, each with the code that answers. A name in braces stands for any value.</p>"
    );
    push_line!(html, r#"<details id="routes"{open}><summary><b>routes</b> {count}</summary>"#);
    push_line!(html, "<table><thead><tr><th>Request</th><th>Handler</th></tr></thead><tbody>\n{rows}</tbody></table>");
    if let Some(omitted @ 1..) = routes.len().checked_sub(MOST_ROUTES) {
        push_line!(html, "<p>{omitted} more; <code>snapdex export routes</code> lists them all.</p>");
    }
    *html += "</details>\n";
    Ok(())
}

fn write_services(html: &mut String, survey: &Survey, projects: &Projects) {
    let key =
        String::from_iter(services::KEY.map(|(class, words)| format!(r#"<span class="key {class}"></span>{words} "#)));
    push_line!(
        html,
        "<h2>Services</h2><p>Each box is a folder with a manifest or an image to build. A heavy frame marks a service, and a \
         dashed one a container whose code is not here. Point at a box to see its own arrows. They lead to what \
         it uses:<br>{key}</p>{}",
        services::draw(projects)
    );
    let count = counted(projects.all.len(), "project");
    push_line!(html, r#"<details id="projects"><summary><b>projects</b> {count}, and what each uses</summary>"#);
    *html += "<table><thead><tr><th>Project</th><th>What it uses</th></tr></thead><tbody>\n";
    for project in &projects.all {
        let repositories = survey.view.repositories();
        let place = project
            .folder
            .map(|folder| join_repository(repositories.len() > 1, &repositories[project.repository], folder));
        let uses = project
            .uses()
            .into_iter()
            .map(|(other, ties)| format!("{} ({})", projects.all[other].label, services::ways(&ties)));
        let (label, role, uses) = (Text(&project.label), project.role.as_str(), Vec::from_iter(uses).join(", "));
        push_line!(
            html,
            "<tr><td><b>{label}</b> {role} <code>{}</code></td><td>{}</td></tr>",
            Text(&place.unwrap_or_default()),
            Text(&uses)
        );
    }
    *html += "</tbody></table></details>\n";
}
