function kind(value) {
  return "number";
}
console.log(kind(1), kind(2.5));
export {};
