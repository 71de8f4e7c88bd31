export function squares(count) {
  var _;
  var t = +count - 1;
  Array.from.length;
  var t_1 = [];
  for (var i = 0; i <= t; i++) {
    t_1[t_1.length] = (_ = void 0, i * i);
  }
  return t_1.join();
}
console.log(squares(3), squares(2.5), squares(-1), squares(NaN));
