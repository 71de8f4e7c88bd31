// Another variable may hold the same object, and stores on every trip.
// with: heap-analysis let-to-var
function count(a, b) {
  for (let i = 0; i < 3; i++) b.n = a.n + a.n;
  return a.n;
}
const shared = { n: 1 };
console.log(count(shared, shared), count(shared, { n: 0 }));
