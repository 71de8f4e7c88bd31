function parentOf(o) {
  return (0, Object.getPrototypeOf)(o);
}
console.log(parentOf([]) === Array.prototype);
export {};
