// An optional chain on a value that is always or never nullish is settled.
// gone: ?.
export function f(x) {
  const text = `${x}`,
    nothing = null;
  return [text?.length, nothing?.[console.log("skipped")]];
}
console.log(f(10));
