// `find` visits holes, `some` skips them, and both stop at the first match.
// with: --tune=hermes propagation
// new: typeof
let visits = 0;
export const search = (list, wanted) => {
  const index = list.findIndex((item) => (visits++, item === wanted));
  const isThere = list.some((item) => (visits++, item === wanted));
  return [index, isThere, visits].join();
};
console.log(search([1, , 3], 3), search([1, , 3], undefined), search([], 1));
