// The last size is the result.
// with: --tune=hermes
export function f(items) {
  for (var i = 0; i < items.length; i++) {
    if (items[i]) {
      var size = items[i].length;
      if (size > 1) console.log(size);
    }
  }
  return size;
}
console.log(f(["abc", ""]));
