// How much faster react-app/ runs in Chromium with the Vite plug-in: the CPU time of the page's thread over one visit, without
// it over with it. Each figure is the median of its rounds, which are interleaved. The arguments are the plug-in's options, as JSON.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { median, row } from "./lib/figures.mjs";
import { buildApp, installApp } from "./lib/react-app.mjs";
import { recordCells } from "./lib/record.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { rounds: { type: "string", default: "15" }, record: { type: "boolean" } } });
const cwd = installApp();
// The plain build is measured twice, to show the noise.
const builds = ["", "", ...positionals].map((options, index) => {
  buildApp(cwd, `out-${index}`, { BURNISH_OPTIONS: options });
  return { name: options || "plain", out: path.join(cwd, `out-${index}`) };
});
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });

async function visit({ out }) {
  const page = await browser.newPage();
  await page.route("**", (route) => route.fulfill({ path: path.join(out, new URL(route.request().url()).pathname) }));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto("http://localhost/index.html#/orders");
  await page.locator("input").pressSequentially("l");
  for (const column of [1, 2, 3, 0, 3, 2]) await page.locator("th > span").nth(column).dispatchEvent("click");
  const table = await page.textContent("tbody");
  await page.click("a[href$=sales]");
  await page.waitForSelector("canvas");
  await page.click("a[href$=notes]");
  await page.locator("textarea").first().fill("# Sent **today**");
  const shown = table + (await page.innerHTML("h1"));
  const { metrics } = await devtools.send("Performance.getMetrics");
  await page.close();
  return { shown, seconds: metrics.find(({ name }) => name === "TaskDuration").value };
}

const visits = builds.map(() => []);
for (let round = 0; round < Number(values.rounds); round++) {
  for (const [index, build] of builds.entries()) visits[index].push(await visit(build));
}
await browser.close();
assert.equal(new Set(visits.flat().map(({ shown }) => shown)).size, 1, "every build must show the same");
const medians = visits.map((all) => median(all.map(({ seconds }) => seconds)));
row("", ["CPU, s", "speed-up"]);
for (const [index, { name }] of builds.entries()) {
  const speedUp = (medians[0] / medians[index]).toFixed(2);
  row(name, [medians[index].toFixed(3), speedUp]);
  if (values.record && index > 0) recordCells("page", index === 1 ? "The plain build again" : `\`${name}\``, { "Speed-up": speedUp });
}
