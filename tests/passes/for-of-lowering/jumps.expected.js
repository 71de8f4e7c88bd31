const sizes = [1, 2, 3, 4];
export function f(skip, stop) {
  var list = sizes;
  for (var i = 0; i < list.length; i++) {
    label1: {
      const size = list[i];
      if (size === skip) break label1;
      if (size === stop) break;
      console.log(size);
    }
  }
}
f(2, 4);
