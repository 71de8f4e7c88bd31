// `??` goes by more than truth.
// with: --tune=quickjs
export function f(items) {
  for (const item of items) if (item ?? true) console.log(item);
}
f([0, null, 1]);
