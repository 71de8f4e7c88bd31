// The throw is in another function.
// with: --tune=jitless
export function f() {
  try {
    return () => {
      throw new RangeError();
    };
  } catch {
    return () => "caught";
  }
}
try {
  console.log(f()());
} catch (error) {
  console.log(error.name);
}
