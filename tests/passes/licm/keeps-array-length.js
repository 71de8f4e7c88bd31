// The loop changes the length of the array.
// with: let-to-var
export function f(x) {
  const list = [x];
  for (let i = 0; i < list.length; i++) if (i < 2) list.push(i);
  return list;
}
console.log(f(9));
