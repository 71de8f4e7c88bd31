export function f() {
  const queue = [4];
  var list = queue;
  for (var i = 0; i < list.length; i++) {
    {
      const n = list[i];
      if (n > 1) {
        queue.push(n / 2);
      }
    }
  }
  return queue.join();
}
console.log(f());
