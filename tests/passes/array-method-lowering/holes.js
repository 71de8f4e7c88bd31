// The loop skips holes, as the method does.
// with: heap-analysis
// gone: forEach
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
