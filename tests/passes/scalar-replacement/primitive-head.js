// A head that may be an empty string is compared with `null`, not tested for truth.
// with: heap-analysis constant-folding
// gone: ?.
// new: != null
const words = ["", "two", null];
for (let i = 0; i < 4; i++) console.log(words[i]?.length);
