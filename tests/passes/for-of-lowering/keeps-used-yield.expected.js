function* echo() {
  console.log(yield 1);
}
export function f() {
  for (const k of echo()) {
    console.log(k);
  }
}
f();
