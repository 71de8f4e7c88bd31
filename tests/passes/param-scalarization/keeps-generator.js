// A generator takes its parameters apart when it is called, not when it starts.
// with: scalar-replacement destructuring
function* f({ n = console.log("default") }) {
  yield n;
}
const steps = f({ n: undefined });
console.log("called");
steps.next();
