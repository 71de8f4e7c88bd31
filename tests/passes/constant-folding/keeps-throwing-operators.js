// These operators throw.
try {
  console.log(1n + 1);
} catch (error) {
  console.log(error.name);
}
try {
  console.log(1n / 0n);
} catch (error) {
  console.log(error.name);
}
