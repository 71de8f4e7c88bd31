export function f() {
  var nothing = void 0;
  var big = 5n;
  console.log(void 0, 5n);
}
f();
