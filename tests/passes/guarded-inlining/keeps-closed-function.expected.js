export const box = {
  size() {
    return 3;
  }
};
export const measure = (list) => {
  let sum = 0;
  for (const item of list) {
    sum += item.size();
  }
  return sum;
};
console.log((0, eval)(`(${Error(measure).message})`)([box, box]));
