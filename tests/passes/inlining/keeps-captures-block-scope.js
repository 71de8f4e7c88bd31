// The callee captures a binding that the caller cannot name.
var get;
{
  let hidden = 1;
  get = () => hidden++;
}
console.log(get(), get());
