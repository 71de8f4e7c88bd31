// `replace` starts a global match from the beginning, so its literal can be shared.
// gone: replace(/
function dashed(value) {
  return `${value}`.replace(/ /g, "-");
}
console.log(dashed("a b c"), dashed("d e"));
