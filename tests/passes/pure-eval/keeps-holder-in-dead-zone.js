// The path to the built-in starts at a binding that is not yet set.
function f() {
  return maths.max(1, 2);
}
try {
  console.log(f());
} catch (error) {
  console.log(error.name);
}
const maths = Math;
