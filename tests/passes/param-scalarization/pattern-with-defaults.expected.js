function clamp(x, option) {
  var t_2, t_1, t, limit;
  t_2 = option, t_1 = t_2, t = t_1, limit = t === void 0 ? 9 : t;
  return x < limit ? x : limit;
}
console.log(clamp(20, 5), clamp(20));
export {};
