// The length is read after the argument has run.
// with: heap-analysis --tune=quickjs
// gone: push
function rotate(count) {
  const queue = [1, 2, 3];
  for (let i = 0; i < count; i++) queue.push(queue.shift());
  return queue.join();
}
console.log(rotate(2));
