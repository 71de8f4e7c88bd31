export function f(x) {
  let n = +x;
  try {
    n = n * 31 | 0;
  } finally {
    console.log("finally");
  }
  return n;
}
console.log(f(2));
