function strip(value) {
  return `${value}`.replace(/a/y, "");
}
console.log(strip("ab"), strip("ab"));
export {};
