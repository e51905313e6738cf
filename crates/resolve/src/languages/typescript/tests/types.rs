use crate::fixture::check;

#[test]
fn built_ins_never_bind_to_a_namesake() {
    check(
        "
//- cache.ts
export class Cache { get() {} push() {} readFile() {} startsWith() {} }
export function setTimeout() {}
//- app.ts
import fs from 'node:fs';
function run(map: Map<string, number>, list: string[], anything) {
  map.get('a'); list.push('b'); fs.readFile(); setTimeout(); anything.startsWith();
//    ^^^ external
//                   ^^^^ external
//                                 ^^^^^^^^ external
//                                             ^^^^^^^^^^ external
//                                                                    ^^^^^^^^^^ unresolved
}
",
    );
}

#[test]
fn receivers_have_the_types_of_fields_and_results() {
    check(
        "
//- app.ts
class Wire { send() {} }
function send() {}
class Radio {
  constructor(private wire: Wire) {}
  get spare(): Wire { return this.wire; }
  static make(): Radio { return new this(null!); }
  send() {
    this.wire.send(); this.spare.send(); send();
//       ^^^^ Radio.wire
//            ^^^^ Wire.send
//                               ^^^^ Wire.send
//                                       ^^^^ send
    [1].forEach(() => this.send());
//                         ^^^^ Radio.send
  }
}
Radio.make().send();
//           ^^^^ Radio.send
",
    );
}

#[test]
fn collections_and_promises_give_their_elements() {
    check(
        "
//- app.ts
class Job { run() {} }
declare function load(): Promise<Job[]>;
async function all(byName: Map<string, Job>, table: Record<string, Job>, pair: [string, Job]) {
  for (const job of await load()) job.run();
//                                    ^^^ Job.run inferred
  for (const [, job] of byName) job.run();
//                                  ^^^ Job.run inferred
  byName.get('a')?.run(); table.first.run(); pair[1].run();
//                 ^^^ Job.run
//                                    ^^^ Job.run
//                                                   ^^^ Job.run
  load().then((jobs) => jobs.filter(Boolean)[0]).then((job) => job.run());
//                                                                 ^^^ Job.run inferred
  Object.values(table).map((job) => job.run());
//                                      ^^^ Job.run inferred
}
",
    );
}

#[test]
fn generics_and_this_types_follow_a_chain() {
    check(
        "
//- app.ts
interface Schema<out Value> { describe(): this; optional(): Optional<this> }
interface Optional<Inner> { unwrap(): Inner }
interface Text extends Schema<string> { min(): this }
type Result<T> = { ok: true; data: T } | { ok: false; error: Error };
declare function make<T>(kind: new () => T): Result<T>;
declare const Text: { new (): Text };
new Text().describe().optional().unwrap().min();
//                                        ^^^ Text.min
class Job { run() {} }
make(Job).data.run();
//             ^^^ Job.run
declare const job: Awaited<ReturnType<() => Promise<Partial<Job>>>>;
job.run();
//  ^^^ Job.run
",
    );
}

#[test]
fn overloads_choose_the_result_and_lead_to_the_body() {
    check(
        "
//- app.ts
class One { show() {} }
class Many { show() {} }
function find(id: number): One;
function find(name: string): Many;
function find(key: unknown): One | Many { return new One(); }
  find('a').show();
//^^^^ find#3
//          ^^^^ Many.show
interface Store { get(): One; get(all: boolean): Many }
declare const store: Store;
store.get(true).show();
//    ^^^ Store.get#2
//              ^^^^ Many.show
",
    );
}

#[test]
fn callbacks_take_their_types_from_where_they_stand() {
    check(
        "
//- app.ts
class Job { run() {} }
type Handler = (job: Job) => void;
declare function on(options: { each: Handler }, last?: Handler): void;
on({ each(job) { job.run(); } }, ({ run }) => run());
//                   ^^^ Job.run inferred
//                                            ^^^ Job.run inferred
const handler: Handler = (job) => job.run();
//                                    ^^^ Job.run inferred
function make(): Handler { return (job) => job.run(); }
//                                             ^^^ Job.run inferred
  handler(new Job());
//^^^^^^^ handler
",
    );
}

#[test]
fn tests_of_type_narrow() {
    check(
        "
//- app.ts
class Cat { feed() {} }
class Dog { feed() {} }
declare function isDog(pet: unknown): pet is Dog;
function care(pet: unknown) {
  if (isDog(pet)) pet.feed();
//                    ^^^^ Dog.feed inferred
  if (!(pet instanceof Cat)) return;
  pet.feed();
//    ^^^^ Cat.feed
}
",
    );
}

#[test]
fn the_expected_result_and_receiver_type_a_closure() {
    check(
        "
//- app.ts
class Job { run() {} }
interface Kind<T> { sample: T }
declare function define<T extends { options: {} }, O = T['options']>(setUp: (made: T, options: O) => void): Kind<T>;
const Worker: Kind<{ options: Job; stop(): void }> = define((made, options) => { made.stop(); options.run(); });
//                                                                                    ^^^^ stop inferred
//                                                                                                    ^^^ Job.run inferred
declare function later(work: (this: Job) => void): void;
later(Worker ? function () { this.run(); } : function () {});
//                                ^^^ Job.run inferred
",
    );
}

#[test]
fn objects_are_matched_member_by_member() {
    check(
        "
//- app.ts
class Job { static run() {} }
class Task { run() {} }
declare function cache<T>(options: { make: () => T }): T;
cache({ make: () => new Task() }).run();
//                                ^^^ Task.run inferred
declare const either: Job & Task, outcome: { task?: never } | { task: Task };
either.run(); outcome.task.run();
//     ^^^ Task.run
//                         ^^^ Task.run inferred
",
    );
}

#[test]
fn what_the_grammar_misreads_is_still_resolved() {
    check(
        "
//- app.ts
class Job { run<T>(): Promise<Job> { return null! } }
interface Wrap {
  name: string
  // Generic.
  <T extends () => void>(work: T): Job
}
async function use(wrap: Wrap, job: Job) {
  (await wrap(use).run<number>()).run();
//                 ^^^ Job.run
//                                ^^^ Job.run
  return 1 - job!.run();
//                ^^^ Job.run
}
",
    );
}
