// A store to a constant throws.
export function f() {
  const x = 1;
  x = 2;
  return x;
}
try {
  console.log(f());
} catch (error) {
  console.log(error.name);
}
