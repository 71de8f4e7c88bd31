try {
  console.log(one());
} catch (error) {
  console.log(error.name);
}
var one = () => 1;
export {};
