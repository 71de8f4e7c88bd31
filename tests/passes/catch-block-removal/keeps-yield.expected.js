function* f() {
  try {
    yield 1;
  } catch {
    yield "caught";
  }
}
const steps = f();
steps.next();
console.log(steps.throw(0).value);
export {};
