export function f(a) {
  const list = [a | 0, 2, 3];
  var list_2 = list;
  var result_1 = [];
  var n_1 = list_2.length;
  for (var i_1 = 0; i_1 < n_1; i_1++) {
    var item_1 = list_2[i_1];
    {
      var value = /* @__INLINE__ */ ((x, i) => x * i)(item_1, i_1);
      result_1[result_1.length] = value;
    }
  }
  var list_1 = result_1;
  var result = [];
  var n = list_1.length;
  for (var i = 0; i < n; i++) {
    var item = list_1[i];
    if (/* @__INLINE__ */ ((x) => x > 0)(item)) {
      result[result.length] = item;
    }
  }
  var t = result;
  return t.join();
}
console.log(f(1));
