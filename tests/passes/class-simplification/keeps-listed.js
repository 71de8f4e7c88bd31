// An ordinary field would be among the keys.
// with: heap-analysis
class Account {
  #balance = 1;
  owner = "a";
}
console.log(Object.keys(new Account()).join());
