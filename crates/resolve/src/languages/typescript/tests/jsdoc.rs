use crate::fixture::check;

#[test]
fn typedefs_import_and_describe_types() {
    check(
        r#"
//- job.js
class Job { run() {} }
/**
 * @typedef {object} Options
 * @property {Job[]} jobs
 * @property {{ spare: Job, make(): Job }=} more
 */
/**
 * @template T
 * @callback Done
 * @param {?Error} error
 * @param {T} result
 */
module.exports = Job;
//- app.js
/** @typedef {import("./job")} Job */
//                     ^^^^^ imports job.js
/** @import { Options, Done as Finished } from "./job" */
/**
 * @param {Job} job
 * @param {Options} options
 */
function start(job, { jobs, more }) {
  job.run(); jobs[0].run(); more.spare.run(); more.make().run();
//    ^^^ job.js:Job.run
//                   ^^^ job.js:Job.run inferred
//                                     ^^^ job.js:Job.run inferred
//                                                        ^^^ job.js:Job.run inferred
}
/** @param {Finished<Job>} done */
function wait(done) {}
/** @param {function(string, Job): void} each */
function visit(each) {}
wait((error, job) => job.run()); visit((name, job) => job.run());
//                       ^^^ job.js:Job.run inferred
//                                                        ^^^ job.js:Job.run inferred
module.exports = start;
"#,
    );
}

#[test]
fn casts_and_templates_give_types() {
    check(
        "
//- app.js
class Job { run() {} }
class Trip { run() {} }
/** @template T */
class Box {
  /** @returns {T} */
  open() {}
}
/** @extends {Box<Trip>} */
class Case extends Box {
  constructor() {
    /** @type {Object<string, Job>} */
    this.jobs;
  }
  /**
   * @param {Object} options
   * @param {Job} options.job
   */
  use(options, /** @type {Trip} */ trip, any) {
    this.open().run(); options.job.run(); trip.run(); this.jobs[any].run();
//              ^^^ Trip.run
//                                 ^^^ Job.run
//                                             ^^^ Trip.run
//                                                                   ^^^ Job.run
    /** @type {Job} */ (any).run();
//                           ^^^ Job.run
  }
}
",
    );
}

#[test]
fn broken_comments_give_no_types() {
    check(
        "
//- app.js
class Job { run() {} }
/** @typedef {Array<(Job} A
 * @import { from
 * @template [
 * @typedef {import('é} B */
/** @param {{a: (é, } job @returns { */
export function start(job) { job.run(); }
//                               ^^^ Job.run inferred
",
    );
}

#[test]
fn exports_gain_members_at_any_depth() {
    check(
        "
//- tools.js
exports.list = {};
exports.list.flatten = function () {};
//- app.js
require('./tools').list.flatten();
//                      ^^^^^^^ tools.js:list.flatten inferred
",
    );
}
