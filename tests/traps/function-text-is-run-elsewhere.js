// The text of a function is run where the file's other variables are not, or under the names that it mentions.
(function () {
  function weight(n) { return Math.ceil(n / 2); }
  function score(items) { let sum = 0; for (const item of items) sum += weight(item) + Math.abs(item); return sum; }
  const parts = [weight, score];
  const script = parts.map((part) => part.toString()).join("\n") + `; return ${score.name}([1, 2, 3]);`;
  console.log(score([4]), new Function(script)());
  const send = (task, input) => new Function(`return (${task})(${input})`)();
  console.log(send((n) => { let total = 0; for (let i = 0; i < n; i++) total += Math.max(i, 1); return total; }, 4));
})();
