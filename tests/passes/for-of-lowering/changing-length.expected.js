export function f() {
  const queue = [4];
  var queue_1 = queue;
  for (var i = 0; i < queue_1.length; i++) {
    {
      const n = queue_1[i];
      if (n > 1) {
        queue.push(n / 2);
      }
    }
  }
  return queue.join();
}
console.log(f());
