// A plain field that never changes is read once.
// with: heap-analysis
// gone: view.size.w + view.size.w
export function f() {
  const view = { size: { w: 4 } };
  return view.size.w + view.size.w;
}
console.log(f());
