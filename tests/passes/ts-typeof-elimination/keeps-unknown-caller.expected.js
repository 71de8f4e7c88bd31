function kind(value) {
  return typeof value;
}
console.log(kind(1), ["a"].map(kind));
export {};
