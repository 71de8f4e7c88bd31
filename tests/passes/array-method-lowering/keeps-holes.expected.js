export function f() {
  const written = [1, , 3];
  const sized = new Array(2);
  const stretched = [1];
  stretched[3] = 4;
  let calls = 0;
  written.forEach(() => calls++);
  sized.forEach(() => calls++);
  stretched.forEach(() => calls++);
  return calls;
}
console.log(f());
