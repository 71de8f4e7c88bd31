function f(x) {
  function* read() {
    yield x;
  }
  const steps = read();
  x++;
  return steps.next().value;
}
console.log(f(1), f(5));
export {};
