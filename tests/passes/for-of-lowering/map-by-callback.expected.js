const sizes = new Map([["a", 1], ["b", 2]]);
export function show() {
  var sizes_1 = sizes;
  var before_1 = before;
  sizes_1.forEach((value, key) => {
    var t = key;
    var t_1 = value;
    console.log(t, before_1);
    before_1 = t_1;
  });
  var before = before_1;
}
show();
