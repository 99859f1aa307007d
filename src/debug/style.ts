export const LEVEL_COLORS = ['#f2b65a', '#a9c98f', '#7fb0e8', '#f0705f', '#c792f5'];

export const STYLE = `
:host { all: initial; position: fixed; z-index: 2147483000; display: flex; max-width: calc(100% - 16px); max-height: calc(100% - 16px); }
details { box-sizing: border-box; min-width: 0; overflow: auto;
  border: 1px solid #ffffff2e; border-radius: 10px; background: #111015f2; color: #ece8e1; color-scheme: dark;
  font: 12px/1.4 ui-monospace, Menlo, Consolas, monospace; }
details[open] { width: 256px; }
/* On a phone it scrolls within less than half of the screen, and leaves the rest to the game's touch controls. */
@media (pointer: coarse) { details { max-height: 45vh; } }
summary { display: flex; gap: 8px; align-items: center; padding: 8px 10px; cursor: pointer; list-style: none; }
summary::after { content: '+'; color: #aaa5b0; }
[open] summary::after { content: '−'; }
#level { flex: 1; color: var(--level); font-weight: 700; }
#body { display: grid; gap: 8px; padding: 0 10px 10px; }
canvas { width: 100%; height: 64px; border-radius: 5px; background: #ffffff0d; }
.row, li, label { display: flex; gap: 8px; align-items: center; justify-content: space-between; }
#status, #room { color: #bcb7c2; overflow-wrap: anywhere; }
#beats { display: flex; gap: 4px; }
#beats i { width: 7px; height: 7px; border-radius: 50%; background: #ffffff30; }
#beats .now { background: var(--level); }
ul { display: grid; gap: 2px; margin: 0; padding: 0; }
ul[hidden] { display: none; }
#moods { color: #a8d8e8; }
li { padding: 1px 6px; border-radius: 3px; background: linear-gradient(90deg, #ffffff2b var(--fill), #ffffff0a var(--fill)); }
li span:first-child { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
input { accent-color: var(--level); min-height: 24px; margin: 0; }
#slider { flex: 1; min-width: 0; }
button { padding: 6px; border: 1px solid #ffffff55; border-radius: 6px; background: #ffffff12; color: inherit; font: inherit; cursor: pointer; }
button:hover { background: #ffffff24; }
:focus-visible { outline: 2px solid #fff; outline-offset: -2px; }
`;
