const readers = [];
function count(n) {
  readers.push(() => n);
  if (n > 0) {
    count(n - 1);
  }
}
count(2);
console.log(readers.map((read) => read()).join());
export {};
