// Generated programs, with Node beside QuickJS: the two must agree on the sources, and the outputs must behave as the
// sources do on both. The seeds are fixed, and are not those of `cargo test`.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const fuzz = (...words) =>
  execFileSync(path.join(path.dirname(burnish), "burnish-fuzz"), [...words, "--node", node24()], { stdio: "inherit" });

fuzz("survey", "--seeds", "1000..2000");
fuzz("run", "--seeds", "2000..3500", "--out", scratch());
fuzz("run", "--seeds", "3500..3800", "--out", scratch(), "--all-on-node");
