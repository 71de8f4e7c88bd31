function count(n) {
  console.log(seen);
  var seen = n;
  if (n > 0) {
    count(n - 1);
  }
}
count(2);
export {};
