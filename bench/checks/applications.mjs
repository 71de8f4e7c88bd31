// Whole applications under `--assume whole-program`, in Chromium. A checksum takes few of an application's paths, so each is
// driven as a user would drive it, and must show what its source shows after every step. Its build with --check-assumptions
// must do so too, and report no method. Three pages break the promise: the check must report that, and --keep-names must cure it.
// By default the larger applications are left out and the level is -Os. --all takes every page, at -Os and -O3.
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { fail, installed, run, scratch } from "../lib/cache.mjs";
import { launchChromium } from "../lib/chromium.mjs";
import { burnish } from "../lib/compilers.mjs";
import { webProject } from "../lib/web.mjs";
import { visit } from "./applications/browser.mjs";
import { APPLICATIONS, BREACHES, PAGES } from "./applications/visits.mjs";

const PROMISES = "whole-program,no-function-names";
const CHECKED = "--check-assumptions";
const BY_DEFAULT = ["editor", "lit", "vue", "dashboard", ...Object.keys(BREACHES)];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { all: { type: "boolean" }, only: { type: "string" } } });
const levels = positionals.length > 0 ? positionals : ["-Os", ...(values.all ? ["-O3"] : [])];
const visits = { ...APPLICATIONS, ...PAGES, ...BREACHES };
const names = values.all || values.only ? Object.keys(visits).filter((name) => new RegExp(values.only ?? "").test(name)) : BY_DEFAULT;
if (names.length === 0) fail(`the pages are ${Object.keys(visits).join(", ")}`);

const web = webProject();
const pages = installed(fileURLToPath(new URL("applications/pages", import.meta.url)));
const work = scratch();

function sourceOf(name) {
  if (name in APPLICATIONS) return path.join(web, "dist", `${name}.js`);
  const outfile = path.join(work, `${name}.js`);
  buildSync({ entryPoints: [path.join(pages, `${name}.js`)], outfile, bundle: true, nodePaths: [path.join(web, "node_modules")], logLevel: "error" });
  return outfile;
}

function verdict(subject, success, fault) {
  console.log(`${subject}: ${fault ? `FAILED: ${fault}` : success}`);
  if (fault) process.exitCode = 1;
}

/** The first line at which two visits differ, if there is one. */
function difference(expected, actual) {
  for (const [index, { name, lines }] of expected.frames.entries()) {
    const others = actual.frames[index].lines;
    const at = [...lines, undefined].findIndex((line, position) => line !== others[position]);
    if (at >= 0) return `it differs after "${name}"\n  source:   ${lines[at]}\n  compiled: ${others[at]}`;
  }
}

/** A step that has no effect on the source tests nothing. */
function faultOfSource({ frames, errors }) {
  if (errors.length > 0) return `after "${frames.at(-1).name}": ${errors.join("\n")}`;
  const idle = frames.filter(({ lines }, index) => lines.join() === frames[index - 1]?.lines.join());
  if (idle.length > 0) return `nothing changes after ${idle.map(({ name }) => `"${name}"`).join(", ")}`;
}

/** All the reports must be of `breach`, and there must be one if it is given. */
function faultOfReports(reports, breach) {
  if (breach && reports.length === 0) return `it reports no breach of ${breach}`;
  return reports.filter((report) => !breach || !report.includes(`breach of ${breach}`)).join("\n");
}

async function checkPage(browser, name) {
  const source = sourceOf(name);
  const expected = await visit(browser, source, visits[name]);
  const fault = faultOfSource(expected);
  if (fault) return verdict(`${name} uncompiled`, "", fault);

  async function visitBuild(flags) {
    const out = path.join(work, "compiled.js");
    run(burnish, [source, "--out", out, "--assume", PROMISES, ...flags.split(" ")]);
    const actual = await visit(browser, out, visits[name]);
    return { differs: difference(expected, actual), breaches: actual.breaches };
  }

  const { method, readsNameOf } = visits[name];
  if (method) {
    verdict(`${name} -Os`, "goes wrong, since it breaks the promise", !(await visitBuild("-Os")).differs && "the breach does no harm, so it shows nothing");
    const { differs, breaches } = await visitBuild(CHECKED);
    verdict(`${name} ${CHECKED}`, `reports \`${method}\``, differs ?? faultOfReports(breaches, `whole-program: \`${method}\``));
  }
  for (const level of [...levels, CHECKED]) {
    const flags = method ? `${level} --keep-names ${method}` : level;
    const { differs, breaches } = await visitBuild(flags);
    const breach = level === CHECKED && readsNameOf && `no-function-names: the name of \`${readsNameOf}\``;
    verdict(`${name} ${flags}`, "the same as uncompiled", differs ?? faultOfReports(breaches, breach));
  }
}

const browser = await launchChromium();
try {
  for (const name of names) await checkPage(browser, name);
} finally {
  await browser.close();
}
