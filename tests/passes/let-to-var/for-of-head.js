// The binding of a `for`-`of` becomes a variable.
// gone: const
export function f(list) {
  for (const item of list) console.log(item);
}
f([1, 2]);
