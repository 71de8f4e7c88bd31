var cold = function (value) {
  const excess = value - most;
  const width = String(value).length + 2;
  console.log("too large".padEnd(width * 4), String(value).padStart(width), "is over", most, "by", excess);
  console.log("#".repeat(Math.min(excess, 20)), Math.round(excess / most * 100) + "%", value.toString(16));
};
const most = 500;
export const clamp = (value) => {
  if (value > most) {
    cold(value);
  }
  return Math.min(value, most);
};
let sum = 0;
for (let i = 0; i < 300; i++) {
  sum += clamp(i);
}
console.log(sum, globalThis.training || clamp(505));
