// A constructor that calls its parent's, and a default that is read from the prototype.
// with: heap-analysis partial-evaluation let-to-var
// gone: new Account
function Record(id) { this.id = id; }
Record.prototype.balance = 0;
function Account(id) { Record.call(this, id); }
Account.prototype = Object.create(Record.prototype);
Account.prototype.deposit = function (sum) { return this.balance += sum; };
for (let id = 0; id < 3; id++) console.log(new Account(id).deposit(id));
