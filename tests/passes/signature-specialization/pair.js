// A recursive function hands back two numbers.
// with: heap-analysis let-to-var
// gone: return { current
function fibonacci(n) {
  if (n === 0) return { current: 0, next: 1 };
  const before = fibonacci(n - 1);
  return { current: before.next, next: before.current + before.next };
}
console.log(fibonacci(10).current);
