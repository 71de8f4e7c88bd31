// The module takes paths apart as on Unix. So on Windows it is given `/C:/a/b` for `C:\a\b`.
import path from "node:path";

type Flavour = Pick<typeof path, "sep" | "resolve">;

export function toModule(given: string, flavour: Flavour = path): string {
  if (flavour.sep === "/") return given;
  // `C:a` and `\a` depend on the current drive.
  const settled = /^([a-z]:|[\\/])/i.test(given) ? flavour.resolve(given) : given;
  return settled.replaceAll("\\", "/").replace(/^[a-z]:/i, "/$&");
}

export function fromModule(given: string, { sep }: Flavour = path): string {
  if (sep === "/") return given;
  const drive = /^\/([a-z]:)\/?(.*)/is.exec(given);
  if (drive) return `${drive[1]}/${drive[2]}`;
  // The module drops one of the two slashes before the name of a server.
  return given.replace(/^\/+(?=[^/]+\/)/, "//");
}
