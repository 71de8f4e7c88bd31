const sizes = [1, 2, 3, 4];
export function f(skip, stop) {
  var sizes_1 = sizes;
  for (var i = 0; i < sizes_1.length; i++) {
    label1: {
      const size = sizes_1[i];
      if (size === skip) break label1;
      if (size === stop) break;
      console.log(size);
    }
  }
}
f(2, 4);
