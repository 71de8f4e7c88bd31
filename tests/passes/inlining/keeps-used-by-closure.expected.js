export function share(){let state={count:0};return()=>state}let get=share();console.log(get()===get());
