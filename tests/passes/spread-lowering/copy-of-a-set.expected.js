const names = new Set(["a", "b"]);
export function list() {
  var item_1, item_3, t_5;
  Array.from.length;
  var t_1 = [];
  for (var item of names) {
    item_1 = item, t_1[t_1.length] = item_1;
  }
  var t = t_1;
  const copy = t;
  var t_2 = copy.join();
  var t_4 = [];
  for (var item_2 of names) {
    item_3 = item_2, t_4[t_4.length] = item_3;
  }
  t_5 = "c", t_4[t_4.length] = t_5;
  var t_3 = t_4;
  return t_2 + t_3.join();
}
console.log(list());
