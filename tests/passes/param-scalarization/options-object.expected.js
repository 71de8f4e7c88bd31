function scale(x, option, option_1) {
  var option_2, option_3, options, options_1;
  option_2 = option, option_3 = option_1, options = option_2, options_1 = option_3;
  return x * options + (options_1 ?? 0);
}
console.log(scale(1, 3, 1), scale(2, 2, void 0));
export {};
