function* f({ n = console.log("default") }) {
  yield n;
}
const steps = f({ n: void 0 });
console.log("called");
steps.next();
export {};
