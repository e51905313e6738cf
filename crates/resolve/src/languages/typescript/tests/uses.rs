use crate::fixture::check;

#[test]
fn dispatch_goes_through_interfaces_and_bases() {
    check(
        "
//- app.ts
interface Sender { send(): void }
abstract class Base { constructor() {} close() {} }
class Mail extends Base implements Sender {
//                 ^^^^ extends Base
//                                 ^^^^^^ implements Sender
  constructor() { super(); }
//                ^^^^^ Base.constructor
  send() {}
//^^^^ overrides Sender.send
  close() { super.close(); }
//^^^^^ overrides Base.close
//                ^^^^^ Base.close
}
function use(sender: Sender) { sender.send(); new Mail().send(); }
//                                    ^^^^ Sender.send
//                                                ^^^^ Mail.constructor
//                                                       ^^^^ Mail.send
",
    );
}

#[test]
fn decorators_elements_and_values_are_uses() {
    check(
        "
//- app.tsx
function logged(..._: unknown[]): any {}
function div() {}
class Row { save() {} }
const List = (props: { onPick: (row: Row) => void }) => <div />;
//                                                       ^^^ none
  @logged
// ^^^^^^ logged
export class Page {
  @logged() draw(@logged size: number) {
// ^^^^^^ logged
//                ^^^^^^ logged
    return <List onPick={(row) => row.save()} key={[].map(div)}></List>;
//          ^^^^ List
//                                    ^^^^ Row.save inferred
//                                                        ^^^ div
//                                                                ^^^^ List
  }
}
",
    );
}

#[test]
fn locals_shadow_within_their_blocks() {
    check(
        "
//- app.ts
function run() {}
function outer(work: () => void) {
  { const run = work; run(); }
//                    ^^^ external
  run(); later();
//^^^ run
//       ^^^^^ outer.later
  function later() {}
  try {} catch (run) { run(); }
//                     ^^^ external
}
",
    );
}

#[test]
fn mocks_and_the_locals_of_tests_are_not_guessed() {
    check(
        "
//- client.ts
export class Client { connect() {} }
export function use(anything) { anything.fetchAll(); }
//                                       ^^^^^^^^ unresolved
//- client.test.ts
import { Client } from './client';
export class Mock { fetchAll() {} }
describe('Client', () => {
  let client;
  beforeEach(() => { client = new Client(); });
  it('is shadowed', () => { class Client {} });
  it('connects', () => { client.connect(); new Client(); });
//                              ^^^^^^^ client.ts:Client.connect inferred
//                                             ^^^^^^ client.ts:Client
});
",
    );
}

#[test]
fn an_object_literal_implements_its_declared_type() {
    check(
        "
//- app.ts
interface Sender { send(): void }
type Middleware = () => (sender: Sender) => void;
const mail: Sender = { send() {} };
//                     ^^^^ overrides Sender.send
const logged: Middleware = () => (sender) => sender.send();
//                                                  ^^^^ Sender.send inferred
",
    );
}

#[test]
fn a_wrapped_default_export_is_a_symbol() {
    check(
        "
//- row.jsx
// @flow
function Row(props: Props): Node {}
export default memo(Row);
//                  ^^^ Row
//- list.jsx
import Row from './row';
export const list = <Row />;
//                   ^^^ row.jsx:default
",
    );
}
