//! Uses that name nothing, or name it in another spelling.

use crate::fixture::check;

#[test]
fn a_module_that_is_passed_on_whole_uses_its_default_export() {
    check(
        r#"
//- Table.tsx
export default function Grid() {}
export function cell() {}
//- routes.js
module.exports = function mount() {};
//- app.tsx
lazy(() => import('./Table'));
//               ^ Table.tsx:Grid
lazy(async () => await import('./Table').catch(retry));
//                           ^ Table.tsx:Grid
lazy(() => import('$lib/Table'));
//               ^ unresolved Grid
lazy(() => import('./gone'));
//               ^ none
import('./Table').then((table) => table.cell());
//    ^ none
const { cell } = await import('./Table');
//                           ^ none
import('./Table');
//    ^ none
use(require('./routes'));
//         ^ routes.js:mount
require('./routes')(use);
//     ^ routes.js:mount
require('./routes');
//     ^ none
"#,
    );
}

#[test]
fn markup_uses_components_directives_and_stores() {
    check(
        r#"
//- parts.ts
export function PriceTag() {}
export function vFocus() {}
export function fade() {}
export const count = 0;
//- Cart.vue
<script setup>
import { PriceTag, vFocus } from './parts'
import * as parts from './parts'
</script>
<template>
  <price-tag v-focus />
// ^ parts.ts:PriceTag
//           ^ parts.ts:vFocus
  <parts.PriceTag />
//       ^ parts.ts:PriceTag
  <base-button /><div />
// ^ unresolved BaseButton
//                ^ none
</template>
//- Cart.svelte
<script>
import { count, fade } from './parts'
</script>
<p transition:fade>{$count}</p>
//            ^ parts.ts:fade
//                   ^ parts.ts:count
"#,
    );
}

#[test]
fn a_member_of_a_union_uses_that_of_each_type() {
    check(
        "
//- app.py
class Card:
    def pay(self): ...
class Cash:
    def pay(self): ...
def settle(way: Card | Cash):
    way.pay()
#       ^^^ Card.pay inferred
#       ^^^ reads Cash.pay inferred
",
    );
}
