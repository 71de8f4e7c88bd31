// A call that is annotated as pure goes with its unused result.
// gone: make(1)
export function f(make) {
  const table = /* #__PURE__ */ make(1);
  return 2;
}
console.log(f((n) => [n]));
