export const STYLE = `
:root { color-scheme: dark; background: #0e0d12; color: #ece8e1; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 1060px; margin: 0 auto; padding: 40px 20px 80px; }
h1, h2 { font-family: Georgia, serif; font-weight: 500; margin: 0 0 8px; }
h1 { font-size: 38px; }
h2 { font-size: 24px; margin-top: 44px; }
h3 { margin: 0; font-size: 16px; }
h3, li, th { overflow-wrap: anywhere; }
p { margin: 4px 0 12px; color: #aaa5b0; }
dl { display: flex; flex-wrap: wrap; gap: 12px 44px; margin: 20px 0; }
dt, thead th { color: #aaa5b0; font-size: 12px; font-weight: 500; letter-spacing: .05em; text-transform: uppercase; }
dd { margin: 0; font-size: 28px; }
section, .tally { margin-top: 16px; padding: 18px; border: 1px solid #2a2831; border-radius: 12px; background: #15141a; }
.tallies { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); gap: 0 16px; align-items: start; }
.scroll { overflow-x: auto; }
svg { display: block; min-width: 760px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
caption { padding-bottom: 8px; font-weight: 600; text-align: left; }
td, th { padding: 4px 8px; border-top: 1px solid #2a2831; font-weight: 400; text-align: right; }
th:first-child { padding-left: 0; text-align: left; }
td.none { color: #8b8693; }
td.some { background: linear-gradient(90deg, #f0705f66 var(--share), transparent 0); font-weight: 700; }
ul { margin: 12px 0 0; padding: 0; list-style: none; }
li { padding: 8px 0; border-top: 1px solid #2a2831; }
li p { margin: 0; }
code { padding: 1px 6px; border-radius: 4px; background: #34323c; font-size: 13px; }
.key span { margin-right: 16px; white-space: nowrap; }
`;
