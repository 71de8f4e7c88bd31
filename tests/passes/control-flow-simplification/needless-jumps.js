// Jumps to where control goes anyway are dropped.
// gone: continue
// gone: return
export function f(list) {
  for (const item of list) {
    console.log(item);
    continue;
  }
  return undefined;
}
console.log(f([1]));
