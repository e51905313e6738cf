use crate::fixture::check;

#[test]
fn renames_and_re_exports_lead_to_the_definition() {
    check(
        "
//- shop/billing.ts
function total() {}
export function tax() {}
export default function invoice() {}
export { total as sum };
//- shop/index.ts
export { sum as grandTotal, default as bill } from './billing.js';
//       ^^^ shop/billing.ts:total
export * from './billing';
export * as books from './billing';
export type * from './kinds';
//- shop/kinds.ts
export interface Price {}
//- app.ts
import { grandTotal as amount, bill, tax, books, total, type Price } from './shop';
//                                                                         ^^^^^^ imports shop/index.ts
import print, * as all from './shop/billing';
//     ^^^^^ shop/billing.ts:invoice
  amount(); bill(); tax(); print(); total();
//^^^^^^ shop/billing.ts:total
//          ^^^^ shop/billing.ts:invoice
//                  ^^^ shop/billing.ts:tax
//                         ^^^^^ shop/billing.ts:invoice
//                                  ^^^^^ unresolved
books.sum(); all.tax();
//    ^^^ shop/billing.ts:total
//               ^^^ shop/billing.ts:tax
const again = amount;
  again();
//^^^^^ shop/billing.ts:total
let price: Price;
//         ^^^^^ shop/kinds.ts:Price
const { tax: later } = await import('./shop');
  later();
//^^^^^ shop/billing.ts:tax
",
    );
}

#[test]
fn tsconfig_maps_specifiers() {
    check(
        r#"
//- package.json
{ "dependencies": { "react": "19" } }
//- config/base.json
{
  /* Shared. */
  "compilerOptions": { "baseUrl": "../src", "paths": { "@app/*": ["missing/*", "app/*"], "@app/ui/*": ["ui/*"], }, },
}
//- tsconfig.json
{ "extends": ["./config/base", "./tsconfig.json"] }
//- src/app/store.ts
export function load() {}
//- src/ui/button/index.tsx
export function Button() {}
//- src/log.mts
export function log() {}
//- src/log.cts
export function log() {}
//- src/main.ts
import { load } from '@app/store';
//       ^^^^ src/app/store.ts:load
import { Button } from '@app/ui/button';
//       ^^^^^^ src/ui/button/index.tsx:Button
import { log } from 'log.cjs';
//       ^^^ src/log.cts:log
import { useState } from 'react';
//       ^^^^^^^^ external
//- web/tsconfig.json
{ "references": [{ "path": "./tsconfig.app.json" }] }
//- web/tsconfig.app.json
{ "compilerOptions": { "paths": { "$lib": ["./lib"] } } }
//- web/lib/index.ts
export function render() {}
//- web/main.ts
import { render } from '$lib';
//       ^^^^^^ web/lib/index.ts:render
"#,
    );
}

#[test]
fn workspace_packages_lead_to_their_sources() {
    check(
        r##"
//- packages/core/package.json
{
  "name": "@shop/core",
  "peerDependencies": { "react": "19" },
  "exports": { ".": { "import": "./dist/esm/main.js" }, "./tools/*": "./src/helpers/*.ts" },
  "imports": { "#secret": "./src/secret.js" }
}
//- packages/core/src/main.ts
import { key } from '#secret';
//       ^^^ packages/core/src/secret.ts:key
export function start() {}
//- packages/core/src/secret.ts
export const key = 1;
//- packages/core/src/helpers/text.ts
export function trim() {}
//- packages/ui/package.json
{ "name": "ui", "main": "compiled/entry.js" }
//- packages/ui/tsconfig.json
{ "compilerOptions": { "outDir": "compiled", "rootDir": "code" } }
//- packages/ui/code/entry.ts
export function draw() {}
//- tests/fixtures/react/package.json
{ "name": "react" }
//- tests/fixtures/react/index.js
export function useState() {}
//- app/main.ts
import { start } from '@shop/core';
//       ^^^^^ packages/core/src/main.ts:start
import { trim } from '@shop/core/tools/text';
//       ^^^^ packages/core/src/helpers/text.ts:trim
import { draw } from 'ui';
//       ^^^^ packages/ui/code/entry.ts:draw
import { useState } from 'react';
//       ^^^^^^^^ external
"##,
    );
}

#[test]
fn namespaces_and_ambient_declarations_merge() {
    check(
        "
//- globals.d.ts
declare function track(): void;
declare module 'legacy' { function run(): void; }
//- shapes.ts
export namespace geo.flat { export function area() {} }
export interface Box { open(): void }
export interface Box { close(): void }
export function Box(): Box { return null! }
export namespace Box { export function empty() {} }
declare global { function report(): void }
//- app.ts
import { geo, Box } from './shapes';
import { run } from 'legacy';
import area = geo.flat.area;
  area(); track(); report(); run(); Box.empty(); Box().close();
//^^^^ shapes.ts:geo.flat.area
//        ^^^^^ globals.d.ts:track
//                 ^^^^^^ shapes.ts:globalThis.report
//                           ^^^ globals.d.ts:'legacy'.run
//                                      ^^^^^ shapes.ts:Box.empty
//                                                     ^^^^^ shapes.ts:Box.close
",
    );
}

#[test]
fn cycles_end() {
    check(
        "
//- a.ts
export * from './b';
export { y as x } from './b';
import { B } from './b';
export class A extends B {}
export type Loop<T> = Loop<T[]>['next'];
//- b.ts
export * from './a';
export { x as y } from './a';
import { A, Loop, nothing } from './a';
export class B extends A {}
declare const loop: Loop<B>;
  nothing(); new B().run(); loop.run();
//^^^^^^^ unresolved
//                   ^^^ unresolved
//                               ^^^ unresolved
",
    );
}

#[test]
fn other_families_are_not_seen() {
    check(
        "
//- tools.py
def build_all(): ...
//- app.ts
import { build_all } from './tools';
//       ^^^^^^^^^ unresolved
",
    );
}

#[test]
fn a_module_can_add_to_the_interface_of_another() {
    check(
        "
//- core.ts
export interface Request {}
//- plugin.ts
export {};
declare module './core' { interface Request { user(): void } }
//- app.ts
import { Request } from './core';
function handle(request: Request) { request.user(); }
//                                          ^^^^ plugin.ts:'./core'.Request.user
",
    );
}
