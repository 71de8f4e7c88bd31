// The inner `else` belongs to the inner test alone.
export function f(a, b) {
  if (a) {
    if (b) console.log("both");
    else console.log("first");
  }
  console.log("end");
}
f(false, false);
