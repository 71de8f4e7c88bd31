export function f(a) {
  var t_6, item_1;
  const list = [a | 0, 2, 3];
  var list_1 = list;
  var t_4 = [];
  var t_5 = list_1.length;
  for (var i_1 = 0; i_1 < t_5; i_1++) {
    var item_2 = list_1[i_1];
    t_6 = ((x, i) => x * i)(item_2, i_1), t_4[t_4.length] = t_6;
  }
  var t_1 = t_4;
  var t_2 = [];
  var t_3 = t_1.length;
  for (var i = 0; i < t_3; i++) {
    var item = t_1[i];
    if (((x) => x > 0)(item)) {
      item_1 = item, t_2[t_2.length] = item_1;
    }
  }
  var t = t_2;
  return t.join();
}
console.log(f(1));
