function invoke() {}
var findIndex = [].findIndex;
var some = [].some;
let visits = 0;
export const search = (list, wanted) => {
  var list_1 = list;
  var t_1 = list.findIndex;
  if (t_1 === findIndex && typeof list === "object") {
    var t_2 = -1;
    var t_3 = list.length - 1;
    for (var i = 0; i <= t_3; i++) {
      var item = list[i];
      if (((item) => (visits++, item === wanted))(item)) {
        t_2 = i;
        break;
      }
    }
    var t = t_2;
  } else {
    t = invoke.call.call(t_1, list, (item) => (visits++, item === wanted));
  }
  const index = t;
  var list_2 = list;
  var t_5 = list.some;
  if (t_5 === some && typeof list === "object") {
    var t_6 = false;
    var t_7 = list.length - 1;
    for (var i_1 = 0; i_1 <= t_7; i_1++) {
      if (i_1 in list) {
        var item_1 = list[i_1];
        if (((item) => (visits++, item === wanted))(item_1)) {
          t_6 = true;
          break;
        }
      }
    }
    var t_4 = t_6;
  } else {
    t_4 = invoke.call.call(t_5, list, (item) => (visits++, item === wanted));
  }
  const isThere = t_4;
  return [t, t_4, visits].join();
};
console.log(search([1, , 3], 3), search([1, , 3], void 0), search([], 1));
