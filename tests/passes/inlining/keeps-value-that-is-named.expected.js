export function f() {
  const helper = () => {};
  return helper.name;
}
console.log(f());
