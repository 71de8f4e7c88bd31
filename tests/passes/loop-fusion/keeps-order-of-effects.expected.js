var show = (values) => {
  var t_1 = [];
  var t_2 = values.length;
  for (var i_1 = 0; i_1 < t_2; i_1++) {
    console.log("a");
    t_1[t_1.length] = values[i_1];
  }
  var t = t_1.length;
  for (var i = 0; i < t; i++) {
    console.log("b");
  }
};
show([1, 2]);
show([3]);
export {};
