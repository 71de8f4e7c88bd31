// Two invariants share one guard, and a string in either takes the original loop.
// with: let-to-var licm
// new: typeof width === "number" && typeof margin === "number"
export function count(end, width, margin) {
  let at = 0, rows = 0;
  while (at < end) {
    at += (width + margin) * 2 - 1;
    rows++;
  }
  return rows;
}
console.log(count(100, 3, 1), count(100, "3", 1), count(100, 3, "1"));
