// An arrow is split too, in any position.
// with: scalar-replacement destructuring
// gone: factor:
const scale = (options, x) => x * options.factor;
console.log(scale({ factor: 3 }, 1), scale({ factor: 2 }, 5));
