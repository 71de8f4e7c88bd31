export function area(e,t){let n=e*t;return[n,n]}console.log(area(2,3));
