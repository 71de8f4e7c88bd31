function rate() {
  return RATE;
}
try {
  console.log(rate());
} catch (error) {
  console.log(error.name);
}
const RATE = 3;
export {};
