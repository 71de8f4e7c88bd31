// BigInts fold.
// gone: **
// new: 18446744073709551616n
console.log(2n ** 64n, 7n / 2n, -(1n << 3n), 1n < 2);
