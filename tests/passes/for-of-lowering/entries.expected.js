function show(sizes) {
  var sizes_1 = sizes;
  Object.entries.length;
  var t = Object.keys(sizes_1);
  var t_1 = Object.values(sizes_1);
  for (var i = 0; i < t.length; i++) {
    {
      var [name, size] = [t[i], t_1[i]];
      console.log(name, size);
      sizes.b = 9;
    }
  }
  var t_2 = ["x", "y"];
  Array.prototype.entries.length;
  for (var i_1 = 0; i_1 < t_2.length; i_1++) {
    {
      var [index, name_1] = [i_1, t_2[i_1]];
      console.log(index, name_1);
    }
  }
}
show({ a: 1, b: 2 });
export {};
