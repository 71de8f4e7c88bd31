export function f() {
  const list = [5, 2];
  list.forEach(function () {
    console.log(arguments.length);
  });
  list.forEach((...all) => console.log(all.length));
}
f();
