// The subject is in the scope of the loop's own variable.
// with: heap-analysis
export function f() {
  const item = 1;
  try {
    for (const item of [item]) console.log(item);
  } catch (error) {
    console.log(error.name);
  }
}
f();
