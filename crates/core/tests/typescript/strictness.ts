// { "target": "es2022", "strict": false }
function receiver(this: unknown) { return this; }
console.log(receiver() === undefined);
