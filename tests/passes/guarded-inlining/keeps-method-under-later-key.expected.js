let base = 1;
export const make = ["size"];
const box = {
  size() {
    return base;
  },
  [make[0]]: () => 5
};
export const measure = (list) => {
  for (const item of list) {
    console.log(item.size() + base);
  }
};
measure([box]);
