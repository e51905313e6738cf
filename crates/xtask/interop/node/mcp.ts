// Checks that both major versions of the official TypeScript SDK list and call the tools.
// Usage: node mcp.js SNAPDEX SNAPSHOT

import assert from "node:assert/strict";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioClientTransportV1 } from "@modelcontextprotocol/sdk/client/stdio.js";

type Arguments = Record<string, unknown>;

/** What the two versions have in common. */
interface AnyClient {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(request: { name: string; arguments: Arguments }): Promise<Record<string, unknown>>;
  close(): Promise<void>;
}

/** A tool, its arguments, and what its answer about `fixtures/interop` has to say. */
const CALLS: [string, Arguments, RegExp][] = [
  ["search", { query: "add up prices" }, /def total/],
  ["search", { query: "pay money", mode: "semantic", limit: 1 }, /charge_card/],
  ["context", { task: "change how the total is added up" }, /return sum\(self\.prices\)/],
  ["read", { target: "charge_card" }, /charged \{cart\.total\(\)\} €/],
  ["overview", {}, /cart\.py/],
  ["graph", { relation: "callers", symbol: "Cart.total" }, /charge_card/],
  ["git", { mode: "owners", target: "Cart.total" }, /no CODEOWNERS/],
  ["health", { check: "hotspots" }, /cart\.py/],
];

async function check(client: AnyClient): Promise<void> {
  const listed = (await client.listTools()).tools.map((tool) => tool.name);
  assert.deepEqual(new Set(listed), new Set(CALLS.map(([name]) => name)), "every tool needs an entry in CALLS");
  for (const [name, values, expected] of CALLS) {
    const text = await client.callTool({ name, arguments: values });
    assert.notEqual(text.isError, true, JSON.stringify(text));
    assert.match(JSON.stringify(text.content), expected);
    const json = await client.callTool({ name, arguments: { ...values, format: "json" } });
    assert.ok(json.structuredContent instanceof Object && "results" in json.structuredContent, JSON.stringify(json));
  }
  const failure = await client.callTool({ name: "read", arguments: { target: "charge_cart" } });
  assert.equal(failure.isError, true);
  assert.match(JSON.stringify(failure.content), /charge_card/);
  await client.close();
}

const [command, snapshot] = process.argv.slice(2);
const server = { command, args: ["serve", "--snapshot", snapshot] };
const identity = { name: "snapdex-interop", version: "1" };

const current = new Client(identity);
await current.connect(new StdioClientTransport(server));
await check(current);

const previous = new ClientV1(identity);
await previous.connect(new StdioClientTransportV1(server));
await check(previous);

console.log(`${String(CALLS.length)} calls from each of two versions`);
