// A read before the declaration throws.
export function f(early) {
  if (early) console.log(x);
  let x = 1;
  return x;
}
try {
  f(true);
} catch (error) {
  console.log(error.name);
}
