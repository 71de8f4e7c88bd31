// The constant parts of a template join its text.
// gone: ${2}
export function f(x) {
  return `${x} of ${2}`;
}
console.log(f(1));
