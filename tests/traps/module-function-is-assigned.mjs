// No `var` may declare again a function at the top of a module, alone or in a pattern.
var other;
console.log(first(), second());
first = null;
[second, other] = globalThis.pair ?? [3, 4];
console.log(first, second, other);
export function first() { return 1; }
export function second() { return 2; }
export { other };
