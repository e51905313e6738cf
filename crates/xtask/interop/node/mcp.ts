// Checks that both major versions of the official TypeScript SDK list and call the tools, and follow cursors.
// Usage: node mcp.js SNAPDEX SNAPSHOT, or [BEARER_TOKEN=TOKEN] node mcp.js URL

import assert from "node:assert/strict";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioClientTransportV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as StreamableHTTPClientTransportV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

type Arguments = Record<string, unknown>;

/** What the two versions have in common. */
interface AnyClient {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(request: { name: string; arguments: Arguments }): Promise<Record<string, unknown>>;
  close(): Promise<void>;
}

const DIFF = `--- a/shop/cart.py
+++ b/shop/cart.py
@@ -10 +10 @@
-    def total(self) -> int:
+    def total(self, tax: int) -> int:
`;

/** A tool, its arguments, and what its answer about `fixtures/interop` has to say. */
const CALLS: [string, Arguments, RegExp][] = [
  ["search", { query: "add up prices" }, /def total/],
  ["search", { query: "pay money", mode: "semantic", limit: 1 }, /charge_card/],
  ["context", { task: "change how the total is added up" }, /return sum\(self\.prices\)/],
  ["read", { target: "charge_card" }, /charged \{cart\.total\(\)\} €/],
  ["overview", {}, /cart\.py/],
  ["graph", { relation: "callers", symbol: "Cart.total" }, /charge_card/],
  ["git", { mode: "owners", target: "Cart.total" }, /no CODEOWNERS/],
  ["review", { diff: DIFF }, /charge_card \[broken\]/],
  ["preflight", { action: "rename", symbol: "Cart.total", new_name: "amount" }, /cart\.amount\(\)/],
  ["health", { check: "hotspots" }, /cart\.py/],
];

interface Page {
  results: unknown[];
  cursor?: string | null;
}

async function checkPaging(client: AnyClient): Promise<void> {
  const page = async (more: Arguments): Promise<Page> => {
    const values = { query: "cart", mode: "text", format: "json", ...more };
    return (await client.callTool({ name: "search", arguments: values })).structuredContent as Page;
  };
  const pages = [await page({ limit: 1 })];
  for (let cursor = pages[0].cursor; cursor; cursor = pages[pages.length - 1].cursor) {
    pages.push(await page({ limit: 1, cursor }));
  }
  assert.ok(pages.length > 2);
  assert.deepEqual(pages.flatMap(({ results }) => results), (await page({ limit: 100 })).results);
}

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
  await checkPaging(client);
  await client.close();
}

const [target, snapshot] = process.argv.slice(2);
const url = /^https?:/.test(target) ? new URL(target) : undefined;
const token = process.env.BEARER_TOKEN;
const http = { requestInit: { headers: token ? { authorization: `Bearer ${token}` } : undefined } };
const stdio = { command: target, args: ["serve", "--snapshot", snapshot] };
const identity = { name: "snapdex-interop", version: "1" };

for (const [mode, revision] of [["legacy", "2025-11-25"], ["auto", "2026-07-28"]] as const) {
  const current = new Client(identity, { versionNegotiation: { mode } });
  await current.connect(url ? new StreamableHTTPClientTransport(url, http) : new StdioClientTransport(stdio));
  assert.equal(current.getNegotiatedProtocolVersion(), revision);
  await check(current);
}

const previous = new ClientV1(identity);
await previous.connect(url ? new StreamableHTTPClientTransportV1(url, http) : new StdioClientTransportV1(stdio));
await check(previous);

console.log(`${String(CALLS.length)} calls and paging from each of three clients`);
