function clamp(x, option) {
  var option_1, t_1, t, limit;
  option_1 = option, t_1 = option_1, t = t_1, limit = t === void 0 ? 9 : t;
  return x < limit ? x : limit;
}
console.log(clamp(20, 5), clamp(20));
export {};
