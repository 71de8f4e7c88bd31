const entries = [["a", 1], ["b", 2]];
export function f() {
  var item_1, t, name, t_1, size;
  for (var item of entries) {
    item_1 = item, t = item_1[0], name = t, t_1 = item_1[1], size = t_1;
    console.log(name, size);
  }
}
f();
