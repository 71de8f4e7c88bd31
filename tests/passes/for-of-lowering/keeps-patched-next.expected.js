function* one() {
  yield 1;
}
one.prototype.next = () => ({ done: true });
export function f() {
  for (const k of one()) {
    console.log(k);
  }
  console.log("done");
}
f();
