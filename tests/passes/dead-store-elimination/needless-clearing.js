// For size, a variable is not cleared where it is still undefined. In a loop it is.
// with: -Os let-to-var
// gone: best=void 0
function last(list) {
  let best;
  for (const item of list) {
    let seen;
    if (item) best = seen = item;
    console.log(seen);
  }
  return best;
}
console.log(last([1, 0]), last([]));
