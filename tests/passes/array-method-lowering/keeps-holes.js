// The methods skip holes.
// with: heap-analysis
export function f() {
  const written = [1, , 3], sized = new Array(2), stretched = [1];
  stretched[3] = 4;
  let calls = 0;
  written.forEach(() => calls++);
  sized.forEach(() => calls++);
  stretched.forEach(() => calls++);
  return calls;
}
console.log(f());
