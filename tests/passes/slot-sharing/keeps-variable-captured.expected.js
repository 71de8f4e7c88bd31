export function f(items) {
  const show = () => console.log(size);
  for (var i = 0; i < items.length; i++) {
    show();
    if (items[i]) {
      var size = items[i].length;
      if (size > 1) {
        console.log(size);
      }
    }
  }
}
f(["abc", ""]);
