// A closure reads it.
// with: --tune=hermes
export function f(items) {
  var size;
  const show = () => console.log(size);
  for (var i = 0; i < items.length; i++) {
    show();
    if (items[i]) {
      size = items[i].length;
      if (size > 1) console.log(size);
    }
  }
}
f(["abc", ""]);
