// No trip reads the size that the last one left.
// with: --tune=hermes
// new: size = void 0;
export function f(items) {
  for (var i = 0; i < items.length; i++) {
    if (items[i]) {
      var size = items[i].length;
      if (size > 1) console.log(size);
    }
  }
}
f(["a", "", "abc"]);
