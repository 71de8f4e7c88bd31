// Locals that no closure captures become variables, and a bare `let` is reset on each trip.
// gone: let
// gone: const
export function f(n) {
  for (let i = 0; i < n; i++) {
    const odd = i % 2;
    let seen;
    if (odd) seen = i;
    console.log(seen);
  }
}
f(3);
