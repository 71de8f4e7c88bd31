var the_seed;
var random = (the_seed = 1, {
  next() {
    return this, the_seed = (this, the_seed) * 75 % 65537;
  }
});
for (var i = 0; i < 3; i++) {
  console.log(random.next());
}
console.log((random, the_seed));
export {};
