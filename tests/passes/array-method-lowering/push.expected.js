function rotate(count) {
  var queue_1, t;
  const queue = [1, 2, 3];
  for (let i = 0; i < count; i++) {
    queue_1 = queue, t = queue.shift(), queue_1[queue_1.length] = t;
  }
  return queue.join();
}
console.log(rotate(2));
export {};
