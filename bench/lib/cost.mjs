// What it costs to run a command. Each function gives the command's output too, which is empty if it fails.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

async function measure(script, pattern, command) {
  const { stdout, stderr } = await promisify(execFile)("bash", ["-c", script, "-", ...command], { maxBuffer: Infinity })
    .catch((error) => ({ stdout: "", stderr: error.stderr }));
  const figures = pattern.exec(stderr).slice(1);
  return { stdout, cost: figures.reduce((sum, figure) => sum + Number(figure.replaceAll(",", "")), 0) };
}

/** Seconds of CPU time, on one core. */
export const cpuTime = (command, core) =>
  measure('TIMEFORMAT="cpu %3U %3S"; time "$@"', /cpu (\S+) (\S+)\n$/, ["taskset", "-c", String(core), ...command]);

export const instructions = (command) =>
  measure('valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null "$@"', /refs:\s+([\d,]+)/, command);
