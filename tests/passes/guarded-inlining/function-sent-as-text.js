// A function with no free variable may be sent as text, so its guard first asks whether the variable is there.
// new: typeof $burnish0 === "function"
export const box = { size() { return 3; } };
export const measure = (list) => {
  let sum = 0;
  for (const item of list) sum += item.size();
  return sum;
};
console.log(measure([box]), (0, eval)(`(${Error(measure).message})`)([box, box]));
