use crate::fixture::check;

#[test]
fn common_js_exports_lead_to_the_definition() {
    check(
        "
//- named.js
function hidden() {}
exports.shown = hidden;
module.exports.direct = function () { exports.shown(); };
//                                            ^^^^^ hidden
//- literal.js
function add() {}
module.exports = { add, subtract() {} };
//- whole.js
exports = module.exports = create;
function create() {}
exports.version = function () {};
//- app.js
const { shown, direct: renamed } = require('./named');
//                                          ^^^^^^^ imports named.js
const math = require('./literal'), make = require('./whole');
  shown(); renamed(); math.add(); math.subtract(); make(); make.version();
//^^^^^ named.js:hidden
//         ^^^^^^^ named.js:direct
//                         ^^^ literal.js:add
//                                     ^^^^^^^^ literal.js:subtract
//                                                 ^^^^ whole.js:create
//                                                              ^^^^^^^ whole.js:create.version
//- modern.mjs
import create from './whole.js';
//     ^^^^^^ whole.js:create
import { add } from './literal.js';
  add();
//^^^ literal.js:add
",
    );
}

#[test]
fn prototypes_make_classes() {
    check(
        "
//- shapes.js
function Pen() {}
Pen.prototype = { lift() {} };
function Shape() { this.pen = new Pen(); }
Shape.prototype.draw = function () { this.pen.lift(); };
//                                            ^^^^ Pen.lift inferred
Shape.blank = function () {};
function Circle() { Shape.call(this); }
//                  ^^^^^ Shape
Circle.prototype = Object.create(Shape.prototype);
module.exports = Circle;
Shape.blank();
//    ^^^^^ Shape.blank
//- app.js
const Circle = require('./shapes');
Circle.prototype.roll = function () { this.draw(); };
//                                         ^^^^ shapes.js:Shape.draw
new Circle().roll();
//  ^^^^^^ shapes.js:Circle
//           ^^^^ Circle.roll
",
    );
}

#[test]
fn objects_gain_members_by_assignment() {
    check(
        "
//- app.js
const api = { users: { list() { this.count(); }, count: () => 0 } };
//                                   ^^^^^ api.users.count
const response = Object.create(null);
response.send = function () { this.end(); };
//                                 ^^^ response.end
response.end = function () {};
api.users.list(); response.send();
//        ^^^^ api.users.list inferred
//                         ^^^^ response.send inferred
",
    );
}

#[test]
fn doc_comments_give_types() {
    check(
        "
//- job.js
export class Job { run() {} }
//- app.js
/**
 * @param {string} name
 * @param {Array<import('./job.js').Job>=} [jobs]
 * @returns {Promise<?Local>}
 */
export function first(name, jobs) { jobs[0].run(); }
//                                          ^^^ job.js:Job.run
class Local { run() {} }
(await first()).run();
//              ^^^ Local.run
",
    );
}

#[test]
fn scripts_share_globals_and_modules_do_not() {
    check(
        "
//- static/core.js
function quickElement() {}
(function () { window.Picker = { open() {} }; })();
//- static/page.js
  quickElement(); Picker.open();
//^^^^^^^^^^^^ static/core.js:quickElement inferred
//                       ^^^^ static/core.js:Picker.open inferred
//- static/module.js
export default quickElement();
//             ^^^^^^^^^^^^ unresolved
",
    );
}

#[test]
fn an_export_may_be_named_like_a_keyword() {
    check(
        "
//- build.js
function make() {}
export { make as if };
//- app.js
import * as build from './build.js';
build.if();
//    ^^ build.js:make
",
    );
}
