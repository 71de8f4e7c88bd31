export function f() {
  return get();
  function get() {
    return x;
  }
  let x;
}
try {
  f();
} catch (error) {
  console.log(error.name);
}
