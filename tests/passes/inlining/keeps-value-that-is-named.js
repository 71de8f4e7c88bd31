// The declaration gives the function its name.
export function f() {
  const helper = () => {};
  return helper.name;
}
console.log(f());
