#!/usr/bin/env node
// Runs the binary of the package that npm installed for this platform.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

const name = `snapdex-${process.platform}-${process.arch}`;

/**
 * @param {string} problem
 * @returns {never}
 */
function fail(problem) {
  process.stderr.write(`error: ${problem}\n`);
  process.exit(2);
}

/** @returns {string} */
function binary() {
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/snapdex${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      `the package ${name}, which holds the program, is not installed\n` +
        "  Install snapdex again without --omit=optional. If there is none for this system, such as Alpine, build it with cargo.",
    );
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  // A terminal sends Ctrl-C to both processes, and a second one would cut a server's last answers short.
  process.on(signal, () => (signal === "SIGINT" && process.stdin.isTTY) || child.kill(signal));
}
child.on("error", (error) => fail(`cannot start the program in ${name}: ${error.message}`));
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
