// Opens a page that `snapdex report` wrote, in the Chromium that $CHROMIUM names or the PATH has.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const [file, markupName] = process.argv.slice(2);
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");

const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ offline: true });
  const url = pathToFileURL(file).href;
  const surprises: string[] = [];
  page.on("request", (request) => request.url() === url || surprises.push(request.url()));
  page.on("console", (message) => surprises.push(message.text()));
  await page.goto(url);

  assert.equal(await page.title(), "Health of source");
  assert.equal(await page.locator("script, img, i").count(), 0, "a name became markup");
  const tiles = await page.locator("#treemap .file").all();
  assert.equal(tiles.length, 3);
  for (const tile of tiles) {
    const box = await tile.boundingBox();
    assert.ok(box && box.width > 20 && box.height > 20, "a tile is not drawn");
  }

  const arc = page.locator("#dependencies path");
  assert.match((await arc.textContent()) ?? "", /checkout\.py uses shop\/cart\.py/);
  await page.locator("#dependencies .module:has(path) text").hover();
  assert.equal(await arc.evaluate((path) => getComputedStyle(path).opacity), "1");

  const row = page.locator("#diagnostics tbody tr").first();
  assert.equal(await row.isVisible(), false);
  await page.locator("#diagnostics summary").click();
  const shown = await row.innerText();
  assert.ok(shown.includes(markupName) && shown.includes("<script>"), shown);

  await page.setViewportSize({ width: 400, height: 800 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 400), "it is too wide for a phone");
  assert.deepEqual(surprises, []);
  console.log(`the report draws, loads nothing and keeps names text in Chromium ${browser.version()}`);
} finally {
  await browser.close();
}
