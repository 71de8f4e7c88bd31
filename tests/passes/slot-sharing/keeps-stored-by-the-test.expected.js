export function f(items) {
  while (item = items.pop()) {
    if (item > 1) {
      var item = 0;
    }
    console.log(item);
  }
}
f([1, 2]);
