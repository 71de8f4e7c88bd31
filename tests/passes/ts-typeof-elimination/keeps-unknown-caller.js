// A function that is handed on has callers that are not known.
function kind(value) {
  return typeof value;
}
console.log(kind(1), ["a"].map(kind));
