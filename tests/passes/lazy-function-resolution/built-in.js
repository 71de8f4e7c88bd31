// It becomes the built-in at its first call.
// gone: parentOf =
function parentOf(o) {
  parentOf = Object.getPrototypeOf;
  return parentOf(o);
}
console.log(parentOf([]) === Array.prototype);
