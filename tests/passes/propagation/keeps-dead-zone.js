// The function runs while the constant is in its dead zone.
function rate() {
  return RATE;
}
try {
  console.log(rate());
} catch (error) {
  console.log(error.name);
}
const RATE = 3;
