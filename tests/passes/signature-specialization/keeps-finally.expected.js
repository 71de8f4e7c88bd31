function pair(n) {
  try {
    return [n, n + 1];
  } finally {
    if (n > 0) {
      pair(n - 1)[1];
    }
  }
}
for (var i = 0; i < 2; i++) {
  console.log(pair(i)[1]);
}
export {};
