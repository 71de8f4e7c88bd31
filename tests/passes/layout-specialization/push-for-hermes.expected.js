export function evens(limit) {
  const found = [];
  for (let i = 0; i < limit; i++) {
    if (i % 2 === 0) {
      found.push(i);
    }
  }
  return found.join();
}
console.log(evens(5));
