const hidden = { named: 1, other: 2 };
module.exports = hidden;
