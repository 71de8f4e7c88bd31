export function f(items) {
  for (var i = 0; i < items.length; i++) {
    var size = void 0;
    if (items[i]) {
      size = items[i].length;
      if (size > 1) {
        console.log(size);
      }
    }
  }
}
f(["a", "", "abc"]);
