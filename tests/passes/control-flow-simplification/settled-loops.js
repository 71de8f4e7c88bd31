// Loops that run once or never go.
// gone: while
// gone: "never"
export function f(skip) {
  do {
    if (skip) continue;
    console.log("once");
  } while (false);
  while (false) console.log("never");
}
f(true);
f(false);
