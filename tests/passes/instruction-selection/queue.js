// A hole and an empty queue both give `undefined`.
// with: --tune=hermes heap-analysis
// gone: shift
export function drain() {
  const queue = [, 2];
  queue.unshift(1);
  for (let i = 0; i < 4; i++) console.log(queue.shift(), queue.length);
}
drain();
