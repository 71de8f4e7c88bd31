const scale = (option, x) => {
  var option_1, options;
  option_1 = option, options = option_1;
  return x * options;
};
console.log(scale(3, 1), scale(2, 5));
export {};
