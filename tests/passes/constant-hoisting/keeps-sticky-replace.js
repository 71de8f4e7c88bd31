// A sticky pattern would go on from its last match.
function strip(value) {
  return `${value}`.replace(/a/y, "");
}
console.log(strip("ab"), strip("ab"));
