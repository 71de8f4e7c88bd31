function count(a, b) {
  for (var i = 0; i < 3; i++) {
    b.n = a.n + a.n;
  }
  return a.n;
}
var shared = { n: 1 };
console.log(count(shared, shared), count(shared, { n: 0 }));
export {};
