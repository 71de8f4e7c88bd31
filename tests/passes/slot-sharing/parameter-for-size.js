// For size, a parameter that is no longer needed holds a later variable.
// with: -Os let-to-var
// gone: var
export function twice(text) {
  const length = text.length;
  return length + length;
}
console.log(twice("abc"));
