//! What the tools make of templates and of implied members.

use crate::support::Project;

const SHOP: &str = r#"
//- /shop/views.py
from django.shortcuts import render

def menu(request):
    return render(request, "menu.html")
//- /shop/models.py
class Order:
    def total(self): ...

class Invoice:
    def total(self): ...
    def overdue(self): ...
//- /templates/menu.html
{% block items %}{% include "item.html" %}{{ order.total }}{% endblock %}
//- /templates/item.html
{% if more %}{% include "menu.html" %}{% endif %}{% include chosen %}
//- /templates/broken.html
{% if late %}{{ bill.overdue }}
"#;

#[track_caller]
fn assert_says(project: &Project, arguments: &[&str], parts: &[&str]) {
    let answer = project.run(arguments).stdout;
    parts.iter().for_each(|part| assert!(answer.contains(part), "no `{part}` in:\n{answer}"));
}

#[test]
fn a_path_leads_from_a_view_through_its_template_to_a_member() {
    assert_says(
        &Project::indexed(SHOP),
        &["graph", "path", "shop/views.py:menu", "--to", "Order.total"],
        &["menu.html"],
    );
}

#[test]
fn a_cycle_a_syntax_error_and_a_computed_name_are_blind_spots() {
    let project = Project::indexed(SHOP);
    let delete = |target, part| assert_says(&project, &["preflight", "delete", target], &[part]);
    delete("templates/menu.html", "it includes itself by way of templates/item.html");
    delete("Invoice.overdue", "the template templates/broken.html has a syntax error");
    delete("templates/broken.html", "templates/item.html includes a template whose name is computed");
}

#[test]
fn a_member_that_a_template_seems_to_read_may_be_a_namesake() {
    assert_says(
        &Project::indexed(SHOP),
        &["preflight", "delete", "Invoice.total"],
        &["caution", "templates/menu.html"],
    );
}

#[test]
fn a_change_inside_a_block_reaches_the_view() {
    let project = Project::committed(SHOP);
    project.stdout(&["index"]);
    project.edit("templates/menu.html", "{{ order.total }}", "<hr>");
    assert_says(&project, &["review"], &["menu.html", "shop/views.py"]);
}

#[test]
fn a_rename_patches_a_callback_and_a_template_but_lists_an_accessor() {
    let project = Project::indexed(
        r#"
//- /app/models/order.rb
class Order < ActiveRecord::Base
  before_save :sum_up
  def sum_up; end
end
//- /app/views/orders/_order.html.erb
<%= order.sum_up %>
//- /Parcel.java
import lombok.Data;
@Data public class Parcel { private int weight; }
//- /Desk.java
class Desk { int quote(Parcel parcel) { return parcel.getWeight(); } }
"#,
    );
    let patch = ["preflight", "rename", "Order.sum_up", "--new-name", "add_up", "--format", "patch"];
    assert_says(&project, &patch, &["+  before_save :add_up", "+<%= order.add_up %>"]);
    assert_says(&project, &["preflight", "rename", "Parcel.weight", "--new-name", "grams"], &["caution", "Desk.java"]);
}
