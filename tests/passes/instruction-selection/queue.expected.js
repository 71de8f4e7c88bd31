export function drain() {
  const queue = [, 2];
  queue.splice(0, 0, 1);
  for (let i = 0; i < 4; i++) {
    console.log(queue.splice(0, 1)[0], queue.length);
  }
}
drain();
