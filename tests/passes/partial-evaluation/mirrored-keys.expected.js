const api = { parse: 1, print: 2, check: 3 };
var view = {};
{
  {
    const key = "parse";
    {
      Object.defineProperty(view, key, {
        get: () => api[key]
      });
    }
  }
  {
    const key_1 = "print";
    {
      Object.defineProperty(view, key_1, {
        get: () => api[key_1]
      });
    }
  }
  {
    const key_2 = "check";
    {
      Object.defineProperty(view, key_2, {
        get: () => api[key_2]
      });
    }
  }
}
api.print = 4;
console.log(view.parse, view.print, view.check);
export {};
