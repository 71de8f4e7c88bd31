const list = [1, 5, 9];
export function f(limit) {
  let calls = 0;
  var list_1 = list;
  var t_1 = false;
  var t_2 = list_1.length;
  for (var i = 0; i < t_2; i++) {
    var item = list_1[i];
    if (((x) => (calls++, x > limit))(item)) {
      t_1 = true;
      break;
    }
  }
  var t = t_1;
  const some = t;
  var list_2 = list;
  var t_4 = true;
  var t_5 = list_2.length;
  for (var i_1 = 0; i_1 < t_5; i_1++) {
    var item_1 = list_2[i_1];
    if (!((x) => (calls++, x > limit))(item_1)) {
      t_4 = false;
      break;
    }
  }
  var t_3 = t_4;
  const every = t_3;
  var list_3 = list;
  var t_7 = void 0;
  Array.prototype.find.length;
  var t_8 = list_3.length;
  for (var i_2 = 0; i_2 < t_8; i_2++) {
    var item_2 = list_3[i_2];
    if (((x) => (calls++, x > limit))(item_2)) {
      t_7 = item_2;
      break;
    }
  }
  var t_6 = t_7;
  const found = t_6;
  var list_4 = list;
  var t_10 = -1;
  Array.prototype.findIndex.length;
  var t_11 = list_4.length;
  for (var i_3 = 0; i_3 < t_11; i_3++) {
    var item_3 = list_4[i_3];
    if (((x) => (calls++, x > limit))(item_3)) {
      t_10 = i_3;
      break;
    }
  }
  var t_9 = t_10;
  const at = t_9;
  console.log(some, every, found, at, calls);
}
f(0);
f(4);
f(9);
