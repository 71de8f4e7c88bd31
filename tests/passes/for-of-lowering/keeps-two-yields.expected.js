function* pair() {
  yield 1;
  yield 2;
}
export function f() {
  for (const k of pair()) {
    console.log(k);
  }
}
f();
