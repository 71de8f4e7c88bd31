const sizes = new Set([1, 2]);
export function sum(total) {
  var sizes_1 = sizes;
  var total_1 = total;
  sizes_1.forEach((size) => {
    label1: {
      if (size === 1) break label1;
      if (size < 4) {
        sizes.add(size + 1);
      }
      total_1 += size;
    }
  });
  total = total_1;
  return total;
}
console.log(sum(10));
