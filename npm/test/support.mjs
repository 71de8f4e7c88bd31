// Scratch projects that have the package installed, and a browser to open them in.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { put, scratch } from "../../bench/lib/cache.mjs";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const COMMAND = here("../dist/cli.js");

const root = fs.realpathSync(scratch());
fs.mkdirSync(path.join(root, "node_modules"));
fs.symlinkSync(here(".."), path.join(root, "node_modules/burnish"));

/** A new folder in which `burnish` can be imported, with a copy of the folder `from` and with `files`. */
export function project({ from, files = {} } = {}) {
  const dir = fs.mkdtempSync(path.join(root, "project-"));
  if (from) fs.cpSync(here(from), dir, { recursive: true });
  for (const [name, text] of Object.entries(files)) put(path.join(dir, name), text);
  return dir;
}

/** Runs Node, which must succeed, and gives what it printed. */
export function node(words, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: "utf8", maxBuffer: Infinity, ...options });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves `dir` on this machine, and opens its index.html in Chromium for the length of the test. */
export async function open(test, dir) {
  const server = http.createServer((request, response) => {
    const file = path.join(dir, new URL(request.url, "http://localhost").pathname);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());

  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
  test.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  return page;
}
