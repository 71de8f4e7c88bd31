const scale = (option, x) => {
  var options_1, options;
  options_1 = option, options = options_1;
  return x * options;
};
console.log(scale(3, 1), scale(2, 5));
export {};
