function f(x) {
  function reader() {
    return () => x;
  }
  const read = reader();
  x++;
  return read();
}
console.log(f(1), f(5));
export {};
