function scale(x, option, option_1) {
  var options_2, options_3, options, options_1;
  options_2 = option, options_3 = option_1, options = options_2, options_1 = options_3;
  return x * options + (options_1 ?? 0);
}
console.log(scale(1, 3, 1), scale(2, 2, void 0));
export {};
