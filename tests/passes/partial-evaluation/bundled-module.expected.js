Object.defineProperty({}, "area", {
  get: () => {},
  enumerable: true
});
var sum = 0;
for (var side = 0; side < 20; side++) {
  sum += side * side;
}
console.log(sum);
export {};
