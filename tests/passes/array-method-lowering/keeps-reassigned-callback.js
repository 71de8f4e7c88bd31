// The callback is read once, before the first element.
// with: heap-analysis
export function f() {
  const list = [1, 2];
  let visit = (x) => {
    console.log("first", x);
    visit = (y) => console.log("second", y);
  };
  list.forEach(visit);
}
f();
