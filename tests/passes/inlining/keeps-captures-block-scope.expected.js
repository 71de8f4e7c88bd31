{
  let hidden = 1;
  var get = () => hidden++;
}
console.log(get(), get());
export {};
