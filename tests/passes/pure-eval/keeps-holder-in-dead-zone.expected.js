function f() {
  return maths.max(1, 2);
}
try {
  console.log(f());
} catch (error) {
  console.log(error.name);
}
const maths = Math;
export {};
