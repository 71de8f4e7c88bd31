var pattern = /^\d+$/;
function isNumber(text) {
  return pattern.test(text);
}
console.log(isNumber("12"), isNumber("a"));
export {};
