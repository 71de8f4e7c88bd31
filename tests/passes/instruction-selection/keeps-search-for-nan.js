// `indexOf` never finds NaN.
// with: --tune=hermes heap-analysis
export const has = (number) => [1, +"x"].includes(+number);
console.log(has("y"));
