function parentOf(o) {
  parentOf = Object.getPrototypeOf;
  return parentOf(o);
}
console.log(parentOf([]) === Array.prototype, parentOf === Object.getPrototypeOf);
export {};
