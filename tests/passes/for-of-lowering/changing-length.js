// The length is read before each element, as the iterator reads it.
// with: heap-analysis
// gone: of queue
export function f() {
  const queue = [4];
  for (const n of queue) if (n > 1) queue.push(n / 2);
  return queue.join();
}
console.log(f());
