function makeAccount(arg) {
  var self = { balance: 0 };
  init_1(self, arg);
  return self;
}
function deposit(self, sum) {
  return self.balance += sum;
}
function init_1(self, id) {
  Record, init(self, id);
}
function init(self, id) {
  self.id = id;
}
function Record(id) {}
Record.prototype.balance = 0;
function Account(id) {}
Account.prototype = Object.create(Record.prototype);
Account.prototype.deposit = function (sum) {};
for (var id = 0; id < 3; id++) {
  console.log(deposit((Account, makeAccount(id)), id));
}
export {};
