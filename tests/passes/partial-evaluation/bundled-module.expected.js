var loaded;
var table = {
  "shapes.cjs"() {}
};
table[Object.getOwnPropertyNames(table)[0]];
(loaded = { exports: {} }).exports.area = (side) => {};
Object.getOwnPropertyNames(loaded.exports);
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
