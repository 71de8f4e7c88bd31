function gather(lists) {
  var t_2;
  var all = [];
  for (var i = 0; i < lists.length; i++) {
    var all_1 = all;
    var t = lists[i];
    var t_1 = t.length;
    for (var i_1 = 0; i_1 < t_1; i_1++) {
      t_2 = t[i_1], all_1[all_1.length] = t_2;
    }
  }
  return all;
}
console.log(gather([[1, 2], [], [3]]).join());
export {};
