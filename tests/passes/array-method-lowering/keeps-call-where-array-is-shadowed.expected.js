function outer(Array, text) {
  eval(text);
  return function (count) {
    const list = [];
    for (let i = 0; i < count; i++) {
      list.push(i);
    }
    let sum = 0;
    for (let i = 0; i < count; i++) {
      sum += list.findLast((item) => item <= i);
    }
    return sum;
  };
}
console.log(outer(1, "")(5));
export {};
