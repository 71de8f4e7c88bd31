// Static code may run the class's members while its variable is still uninitialized, and its later fields missing.
(function () {
  class Single { static { this.first = new Single(1); } constructor(n) { this.n = n; this.before = Single.first; } }
  console.log(Single.first.n, Single.first.before);
  class Table { static early = Table.read(); static size = 3; static read() { return Table.size; } }
  console.log(Table.early, Table.read());
})();
