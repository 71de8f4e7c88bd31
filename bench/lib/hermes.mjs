// The ways in which code reaches Hermes, for checks of correctness.
import { spawnSync } from "node:child_process";
import { fail } from "./cache.mjs";
import { hermesV1, legacyHermes, lowerForHermes } from "./engines.mjs";

const TIMEOUT_MS = 10_000;
const wrap = (code) => `(function () {\n${code}\n})();`;

const SETUPS = {
  hermes: { binary: hermesV1, lower: lowerForHermes },
  "hermes-raw": { binary: hermesV1, lower: wrap },
  "hermes-0.12": { binary: legacyHermes, lower: wrap },
};

/**
 * Gives a function that runs a script as the body of a function, between `before` and `after`, which are not lowered.
 * That returns what was printed, with a last line if Babel or Hermes failed, or `null` if time ran out.
 */
export function hermesRunner(name) {
  const setup = SETUPS[name] ?? fail(`the setups of Hermes are ${Object.keys(SETUPS).join(", ")}`);
  const binary = setup.binary();
  setup.lower(""); // so that a preset that cannot be loaded is not taken for a refusal of each program
  return (code, before, after = "") => {
    let lowered;
    try {
      lowered = setup.lower(code);
    } catch {
      return "[refused by Babel]";
    }
    const input = `${before}\n${lowered}\n${after}`;
    const { error, status, signal, stdout } = spawnSync(binary, ["-O", "-w", "-"], { input, encoding: "utf8", timeout: TIMEOUT_MS });
    if (error?.code === "ETIMEDOUT") return null;
    if (error) fail(`cannot run ${binary} (${error.code})`);
    return status === 0 ? stdout : `${stdout}[exit ${status ?? signal}]`;
  };
}
