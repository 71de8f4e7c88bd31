export function f() {
  const popped = [1, 2, 3, 4];
  const cut = [1, 2, 3];
  var popped_1 = popped;
  var t = void 0;
  var t_1 = popped_1.length;
  for (var i = 0; i < t_1; i++) {
    var item = popped_1[i];
    if (item !== void 0 || i in popped_1) {
      ((x) => console.log(x, popped.pop()))(item);
    }
  }
  t;
  var cut_1 = cut;
  var t_2 = void 0;
  var t_3 = cut_1.length;
  for (var i_1 = 0; i_1 < t_3; i_1++) {
    var item_1 = cut_1[i_1];
    if (item_1 !== void 0 || i_1 in cut_1) {
      ((x) => console.log(x, cut.length = 1))(item_1);
    }
  }
  t_2;
}
f();
