const sizes = new Set([1, 2, 3]);
export function sum() {
  var total = 0;
  try {
    for (var size of sizes) {
      total += size;
      if (size === 2) throw 2;
    }
  } catch {}
  return total;
}
console.log(sum());
