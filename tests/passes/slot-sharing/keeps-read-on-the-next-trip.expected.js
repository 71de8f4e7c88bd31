export function f(items) {
  for (var i = 0; i < items.length; i++) {
    if (items[i]) {
      var size = items[i].length;
    }
    console.log(size);
  }
}
f(["a", "", "abc"]);
