function drain(queue) {
  var sum = 0;
  var queue_1 = queue;
  for (var i = 0; i < queue_1.length; i++) {
    var step = queue_1[i];
    sum += step;
    if (step > 1) {
      queue.push(step >> 1);
    }
  }
  return sum;
}
console.log(drain([8, 3]), drain([]));
export {};
