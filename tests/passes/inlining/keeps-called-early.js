// The call comes before the function is assigned.
try {
  console.log(one());
} catch (error) {
  console.log(error.name);
}
var one = () => 1;
