console.log(18446744073709551616n, 3n, -8n, true);
export {};
