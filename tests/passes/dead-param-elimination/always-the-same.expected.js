function scale(x) {
  return x * 3;
}
console.log(scale(1), scale(2));
export {};
