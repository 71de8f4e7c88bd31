// Visits a page in Chromium, and records what it shows after each step. Every request is answered here, and the page's
// clock moves only between steps, so a visit gives the same record on a busy machine.
import { createHash } from "node:crypto";
import fs from "node:fs";

const START = new Date("2025-03-01T12:00:00Z");
const STEP_MS = 600;
const TIMEOUT_MS = 20_000;

/** Runs in the page. Comments and CodeMirror's numbered classes are left out, since Math.random and pure calls affect them. */
function readPage() {
  const rules = (root) => [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  function describe(node) {
    if (node instanceof Text) return [node.data];
    if (!(node instanceof Element) || node.matches("script, style")) return [];
    const attributes = [...node.attributes].map(({ name, value }) => `${name}="${value}"`);
    const state = [node.matches(":focus") && "focused", node.checked && "checked", node.value, node.selectionStart, node.scrollTop, node.toDataURL?.()];
    const shadow = node.shadowRoot ? [...rules(node.shadowRoot), ...[...node.shadowRoot.childNodes].flatMap(describe)] : [];
    return [`<${[node.localName, ...attributes, ...state.filter(Boolean)].join(" ")}>`, ...shadow, ...[...node.childNodes].flatMap(describe), "</>"];
  }
  const selection = getSelection();
  const lines = [document.title, `selected ${selection.focusOffset} ${selection}`, ...describe(document.body), ...rules(document)];
  return lines.map((line) => line.replace(/\u037c\w+/g, "generated"));
}

const firstLine = (error) => error.message.split("\n")[0];
const abridged = (line) => (line.length < 400 ? line : `${line.slice(0, 200)}… ${createHash("sha256").update(line).digest("hex").slice(0, 16)}`);

/** Lets the page's timers fire, with real frames between them for observers, scroll events and messages. */
async function settle(page) {
  const frames = () => page.evaluate(() => new Promise((resolve) => globalThis.nextRealFrame(() => globalThis.nextRealFrame(resolve))));
  for (let half = 0; half < 2; half++) {
    await frames();
    // The clock catches what a timer throws, so it is handed back to the page.
    await page.clock.runFor(STEP_MS / 2).catch((error) => page.evaluate((message) => reportError(new Error(message)), firstLine(error)));
  }
  await frames();
}

/** Runs in the page. Drops the first timer of `delay` milliseconds. */
function dropTimer(delay) {
  const original = setTimeout;
  globalThis.setTimeout = (callback, ms, ...rest) => (ms === delay ? void (globalThis.setTimeout = original) : original(callback, ms, ...rest));
}

/**
 * Loads the script `file` after the HTML `body`, with `data` as the server's JSON files, and takes the `steps`. If the script
 * reports a checksum, the steps start after that. Gives `frames`, with the lines that each step left on the page and in the
 * console, the `errors` among those, and the `breaches` that a build with --check-assumptions saw.
 */
export async function visit(browser, file, { body = "", data = {}, steps = {}, printsChecksum, droppedTimer }) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, timezoneId: "UTC", locale: "en-US", permissions: ["clipboard-read", "clipboard-write"] });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    const [frames, logged, errors] = [[], [], []];
    const logError = (text) => (errors.push(text), logged.push(text));
    page.on("pageerror", (error) => logError(`uncaught ${error.name}: ${error.message}`));
    page.on("console", (message) => {
      if (message.type() === "log") logged.push(message.text());
      else if (message.type() === "error" && !message.text().startsWith("burnish: ")) logError(message.text());
    });

    const files = {
      "/": { contentType: "text/html; charset=utf-8", body: `<!doctype html><body>${body}<script src="app.js"></script>` },
      "/app.js": { contentType: "text/javascript; charset=utf-8", body: fs.readFileSync(file) },
      ...Object.fromEntries(Object.entries(data).map(([name, json]) => [`/${name}`, { json }])),
    };
    await context.route("**", (route) => route.fulfill(files[new URL(route.request().url()).pathname] ?? { status: 204 }));
    await page.addInitScript(() => (globalThis.nextRealFrame = requestAnimationFrame.bind(globalThis)));
    await page.clock.install({ time: START.getTime() - 3_600_000 });
    await page.clock.pauseAt(START);
    if (droppedTimer) await page.addInitScript(dropTimer, droppedTimer);

    for (const [name, step] of Object.entries({ load: () => load(page, () => !printsChecksum || logged.length > 0), ...steps })) {
      await step(page).catch((error) => logError(`the step failed: ${firstLine(error)}`));
      await settle(page);
      frames.push({ name, lines: [...logged.splice(0), ...(await page.evaluate(readPage))].map(abridged) });
      if (errors.length > 0) break;
    }
    return { frames, errors, breaches: await page.evaluate(() => [...(globalThis.__burnishBreaches ?? [])]) };
  } finally {
    await context.close();
  }
}

async function load(page, isDone) {
  await page.goto("http://localhost/", { waitUntil: "networkidle" });
  for (const deadline = Date.now() + TIMEOUT_MS; !isDone(); await settle(page)) {
    if (Date.now() > deadline) throw new Error("no checksum was printed");
  }
}
