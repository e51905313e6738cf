//! Style sheets, build files and pages.

use crate::fixture::check;

#[test]
fn sass_follows_namespaces_and_partials() {
    check(
        r#"
//- lib/_theme.scss
$gap: 1px !default;
@function double($gap) { @return $gap * 2; }
//                               ^ none
@mixin card { --edge: #{double($gap)}; }
//                      ^ double
//                             ^ $gap
//- app.scss
@use "lib/theme" as t;
//^ imports lib/_theme.scss
.cart { @include t.card; margin: t.double(t.$gap); background: url(//host/a.png); }
//                 ^ lib/_theme.scss:card
//                                 ^ lib/_theme.scss:double
//                                          ^ lib/_theme.scss:$gap
//- base.css
:root { --main-color: red }
//- page.css
a { color: var(--main-color) }
/*             ^ base.css:--main-color inferred */
"#,
    );
}

#[test]
fn make_follows_includes_and_prerequisites() {
    check(
        "
//- rules.mk
CFLAGS ?= -O2
define compile
  cc $(1)
endef
//- Makefile
include $(TOP)/rules.mk
#^ imports rules.mk
all test: app
#         ^ app
app: main.c
\t$(call compile,$(CFLAGS))
#       ^ rules.mk:compile
#                 ^ rules.mk:CFLAGS
",
    );
}

#[test]
fn a_dockerfile_names_its_stages() {
    check(
        "
//- Dockerfile.dev
ARG VERSION=1
FROM rust:${VERSION} AS build
#           ^ VERSION
FROM debian
#^ imports external
COPY --from=build /app /app
#           ^ build
",
    );
}

#[test]
fn scripts_in_pages_and_components_are_resolved() {
    check(
        r#"
//- cart.ts
export function total() {}
//- Cart.vue
<template><Row @click="pay()" /></template>
//                     ^ pay
<!-- <script>function hidden() {}</script> -->
<script setup lang="ts" generic="T extends A<B>">
import Row from './Row.svelte'
//^ imports Row.svelte
import { total } from './cart'
function pay(): void { total(); hidden() }
//                     ^ cart.ts:total
//                              ^ unresolved
</script>
//- Row.svelte
<script>const label = () => 1</script>
<b>{label()}</b>
//  ^ label
//- shared.js
function greet() {}
//- index.html
<script src="shared.js"></script>
//^ imports shared.js
<script type="text/template"><b></script>
<SCRIPT>greet({{ user }}); {% if x %}{% endif %}</SCRIPT>
//      ^ shared.js:greet inferred
"#,
    );
}
