var pattern = / /g;
function dashed(value) {
  return `${value}`.replace(pattern, "-");
}
console.log(dashed("a b c"), dashed("d e"));
export {};
