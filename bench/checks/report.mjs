// The page of --report, in headless Chromium: hostile source stays text, hot code is shaded, and the links lead to their lines.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { put, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const NAME = "<b>&amp;'\".js";
const SOURCE = `// </code></div></section><script>document.title = "ran"</script><!-- &lt; é 😀
function rare(cfg) { for (var i = 0; i < 3; i++) sum += cfg["<img src=x onerror=alert(1)>"]; }
${"\n".repeat(500)}function busy(cfg) {
\tfor (var i = 0; i < 5000; i++) sum += cfg.busy;
  if (sum < 0) sum = "</style>";
}
var sum = 0;
rare({}), busy({ busy: 1 });`;

const work = scratch();
const run = (command, ...words) => execFileSync(command, words, { cwd: work, env: { ...process.env, BURNISH_PROFILE: "profile.json" }, stdio: "pipe" });
put(path.join(work, NAME), SOURCE);
run(burnish, NAME, "--profile-generate", "--out", "instrumented.js");
run(node24(), "instrumented.js");
run(burnish, NAME, "-O3", "--profile-use", "profile.json", "--report", "profiled.html");
run(burnish, NAME, "-O3", "--report", "estimated.html");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
try {
  const page = await browser.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  for (const file of ["estimated.html", "profiled.html"]) {
    await page.goto(pathToFileURL(path.join(work, file)).href);
    assert.equal(await page.title(), `burnish: ${NAME}`);
    assert.equal((await page.locator("code").allTextContents()).join("\n"), SOURCE);
    assert.equal(await page.locator("script, img, h1 b").count(), 0);
    assert.match(await page.locator("#changes").textContent(), /cfg\.busy/);
  }
  assert.equal(requests.length, 2, "the page must load nothing else");

  await page.locator("#changes a").first().click();
  const line = page.locator(":target");
  assert.match(await line.locator("aside").textContent(), /cfg\.busy/);
  const { y } = await line.boundingBox();
  assert.ok(y >= 0 && y < page.viewportSize().height, "the line must be in view");
  const background = (text) => page.locator("code", { hasText: text }).evaluate((span) => globalThis.getComputedStyle(span).backgroundColor);
  assert.notEqual(await background("sum += cfg.busy"), await background('sum = "</style>"'));
} finally {
  await browser.close();
}
console.log("report: all checks pass");
