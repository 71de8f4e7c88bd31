export function f() {
  const box = {
    run: (0, function () {})
  };
  return box;
}
console.log(JSON.stringify(f().run.name));
