export function snapshot(n){let before=[n];return n++,before}console.log(snapshot(1)[0]);
