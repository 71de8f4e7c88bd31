// Keeps a task board as immutable state: a reducer applies actions, and selectors derive what a view would show.

import { addInt, addText, chance, int, list, pick, report, scaled, word } from "../support.mjs";

const COLUMNS = ["backlog", "active", "review", "done"];
const PEOPLE = list(6, word);

const updateTask = (state, id, change) => ({
  ...state,
  tasks: state.tasks.map((task) => (task.id === id ? change(task) : task)),
});

function reduce(state, action) {
  switch (action.type) {
    case "add": {
      const task = { id: state.nextId, owner: action.owner, column: "backlog", points: action.points, labels: [] };
      return { ...state, tasks: [...state.tasks, task], nextId: state.nextId + 1 };
    }
    case "advance":
      return updateTask(state, action.id, (task) => {
        const column = COLUMNS[Math.min(COLUMNS.indexOf(task.column) + 1, COLUMNS.length - 1)];
        return { ...task, column };
      });
    case "label":
      return updateTask(state, action.id, (task) => ({ ...task, labels: [...task.labels, action.label] }));
    case "archive":
      return { ...state, tasks: state.tasks.filter((task) => task.column !== "done" && task.id > state.nextId - 60) };
    default:
      throw new TypeError(`Unknown action ${action.type}`);
  }
}

function createStore(reducer, initial) {
  let state = initial;
  const listeners = new Set();
  return {
    getState: () => state,
    subscribe(listener) {
      listeners.add(listener);
    },
    dispatch(action) {
      state = reducer(state, action);
      listeners.forEach((listener) => listener(state));
    },
  };
}

const sumBy = (items, valueOf) => items.reduce((sum, item) => sum + valueOf(item), 0);
const isOpen = ({ column }) => column !== "done";

function countBy(items, keyOf) {
  const counts = new Map();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return counts;
}

function extent(values) {
  return values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [99, 0]);
}

function busiest(tasks) {
  let best;
  for (const [owner, count] of countBy(tasks.filter(isOpen), (task) => task.owner)) {
    if (count > (best?.count ?? 0)) best = { owner, count };
  }
  return best?.owner ?? "nobody";
}

function render({ tasks }) {
  const limits = { backlog: 40, active: 8, review: 5 };
  for (const [column, limit] of Object.entries(limits)) {
    const inColumn = tasks.filter((task) => task.column === column);
    addInt(sumBy(inColumn, ({ points }) => points) * (inColumn.length > limit ? -1 : 1));
  }
  const [low, high] = extent(tasks.filter(isOpen).map(({ points }) => points));
  addInt(high - low);
  addInt(sumBy(tasks, ({ labels }) => labels.length));
  addText(busiest(tasks));
}

function randomAction({ nextId }) {
  const id = nextId - int(1, 30);
  if (chance(0.25)) return { type: "add", owner: pick(PEOPLE), points: int(1, 13) };
  if (chance(0.05)) return { type: "archive" };
  return chance(0.7) ? { type: "advance", id } : { type: "label", id, label: word() };
}

const store = createStore(reduce, { tasks: [], nextId: 1 });
store.subscribe(render);
const actions = scaled(5000);
for (let step = 0; step < actions; step++) store.dispatch(randomAction(store.getState()));
report("task-board");
