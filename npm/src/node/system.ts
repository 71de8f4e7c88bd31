// Files and streams for the module. `crates/command/src/system.rs` says what each function must do.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import type { System } from "../instance.js";
import { fromModule, toModule } from "./paths.js";

const IS_WINDOWS = process.platform === "win32";
const STDIN = 0;
const READ_BYTES = 1 << 16;
const RETRY_MILLISECONDS = 2;

/** Each function takes the arguments from the head of the call, and then the call's body. */
const calls = {
  read: (file: string): Uint8Array => fs.readFileSync(fromModule(file)),
  metadata(file: string): object {
    const stats = fs.statSync(fromModule(file), { bigint: true });
    return {
      kind: stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "special",
      inode: stats.ino ? [stats.dev, stats.ino].map((id) => String(BigInt.asUintN(64, id))) : null,
      permissions: IS_WINDOWS ? null : Number(stats.mode) & 0o777,
    };
  },
  list: (folder: string): string[] => fs.readdirSync(fromModule(folder)),
  readLink: (link: string): string => toModule(fs.readlinkSync(fromModule(link))),
  canonicalize: (file: string): string => toModule(fs.realpathSync.native(fromModule(file))),
  absolute(file: string): string {
    if (IS_WINDOWS) return toModule(path.resolve(fromModule(file)));
    return path.isAbsolute(file) ? file : `${process.cwd()}/${file}`;
  },
  writeTemporary(folder: string, { bits, exact }: { bits: number; exact: boolean }, bytes: Uint8Array): string {
    fs.mkdirSync(fromModule(folder), { recursive: true });
    const file = path.join(fromModule(folder), `.burnish-${randomUUID()}`);
    try {
      fs.writeFileSync(file, bytes, { flag: "wx", mode: bits });
      if (exact && (fs.statSync(file).mode & 0o777) !== bits) fs.chmodSync(file, bits);
    } catch (error) {
      fs.rmSync(file, { force: true });
      throw error;
    }
    return toModule(file);
  },
  rename: (from: string, to: string): void => fs.renameSync(fromModule(from), fromModule(to)),
  remove: (file: string): void => fs.unlinkSync(fromModule(file)),
  append: (file: string, bytes: Uint8Array): void => fs.appendFileSync(fromModule(file), bytes),
  readStdin(): Uint8Array {
    const parts: Buffer[] = [];
    const buffer = Buffer.alloc(READ_BYTES);
    for (let length; (length = whenReady(() => fs.readSync(STDIN, buffer))); ) {
      parts.push(Buffer.from(buffer.subarray(0, length)));
    }
    return Buffer.concat(parts);
  },
  print(stream: number, bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => fs.writeSync(stream, bytes, done));
  },
  isTerminal: (stream: number): boolean => isatty(stream),
  refusesColour: (): boolean => "NO_COLOR" in process.env,
  ignoresCase: (): boolean => IS_WINDOWS || process.platform === "darwin",
  adopt: (given: string): string => toModule(given),
};

/** Node makes pipes non-blocking, and the module cannot return to the event loop to wait for one. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Windows reports the end of a pipe as an error.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

function answer(value: unknown, succeeded: boolean): Uint8Array {
  const bytes = value instanceof Uint8Array ? value : Buffer.from(JSON.stringify(value ?? null));
  return Buffer.concat([bytes, Uint8Array.of(Number(succeeded))]);
}

export const system: System = (head, body) => {
  const [name, ...parameters] = JSON.parse(head) as [keyof typeof calls, ...unknown[]];
  try {
    return answer((calls[name] as (...parameters: unknown[]) => unknown)(...parameters, body), true);
  } catch (error) {
    // Node's own message repeats the path, which the command has given already.
    const { code = "", errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    return answer({ code, message: cause.charAt(0).toUpperCase() + cause.slice(1) }, false);
  }
};
