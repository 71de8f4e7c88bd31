class Account {
  #balance = 1;
  owner = "a";
}
console.log(Object.keys(new Account()).join());
export {};
