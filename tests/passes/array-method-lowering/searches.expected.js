const list = [1, 5, 9];
export function f(limit) {
  let calls = 0;
  var list_1 = list;
  var result = false;
  var n = list_1.length;
  for (var i = 0; i < n; i++) {
    var item = list_1[i];
    if (/* @__INLINE__ */ ((x) => (calls++, x > limit))(item)) {
      result = true;
      break;
    }
  }
  var t = result;
  const some = t;
  var list_2 = list;
  var result_1 = true;
  var n_1 = list_2.length;
  for (var i_1 = 0; i_1 < n_1; i_1++) {
    var item_1 = list_2[i_1];
    if (!/* @__INLINE__ */ ((x) => (calls++, x > limit))(item_1)) {
      result_1 = false;
      break;
    }
  }
  var t_1 = result_1;
  const every = t_1;
  var list_3 = list;
  var result_2 = void 0;
  var n_2 = list_3.length;
  for (var i_2 = 0; i_2 < n_2; i_2++) {
    var item_2 = list_3[i_2];
    if (/* @__INLINE__ */ ((x) => (calls++, x > limit))(item_2)) {
      result_2 = item_2;
      break;
    }
  }
  var t_2 = result_2;
  const found = t_2;
  var list_4 = list;
  var result_3 = -1;
  var n_3 = list_4.length;
  for (var i_3 = 0; i_3 < n_3; i_3++) {
    var item_3 = list_4[i_3];
    if (/* @__INLINE__ */ ((x) => (calls++, x > limit))(item_3)) {
      result_3 = i_3;
      break;
    }
  }
  var t_3 = result_3;
  const at = t_3;
  console.log(some, every, found, at, calls);
}
f(0);
f(4);
f(9);
