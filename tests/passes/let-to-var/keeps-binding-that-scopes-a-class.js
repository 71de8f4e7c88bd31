// Babel gives each trip a scope, and so each class its key on Hermes, only because the class uses a `const`.
export function f(keys, out) {
  for (const key of keys) out.push(class { [key]; });
  return out;
}
console.log(f(["a", "b"], []).map((Kind) => Object.keys(new Kind())));
