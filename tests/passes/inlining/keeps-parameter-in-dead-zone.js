// A default reads a later parameter, and throws.
function pick(a = b, b) {
  return a;
}
export function f(n) {
  while (n--)
    try {
      console.log(pick(undefined, n));
    } catch (error) {
      console.log(error.name);
    }
}
f(2);
