import { LEVEL_NAMES } from '../../core/index.js';
import { chart, PLOT, plotX } from '../chart.js';
import { Markup, markup } from '../markup.js';
import { clock, count, percent } from '../text.js';
import { MARK_SIGNS, runChart } from './run-chart.js';
import { STYLE } from './style.js';
import type { Places, Run, Study, Tally } from './study.js';

function tallyTable(title: string, tallies: readonly Tally[]): Markup {
  const most = tallies.reduce((high, { deaths, quits }) => Math.max(high, deaths, quits), 1);
  const cell = (amount: number): Markup =>
    markup`<td class="${amount > 0 ? 'some' : 'none'}" style="--share: ${percent(amount / most)}">${amount}</td>`;
  const rows = tallies.map(
    ({ place, visits, seconds, deaths, quits }) =>
      markup`<tr><th scope="row">${place.toLowerCase()}</th><td>${visits}</td><td>${clock(seconds / visits)}</td>${cell(deaths)}${cell(quits)}</tr>`,
  );
  return markup`${
    rows.length > 0 &&
    markup`<div class="tally"><table><caption>${title}</caption>
<thead><tr><th>Place</th><th>Visits</th><th>Stay</th><th>Deaths</th><th>Quits</th></tr></thead><tbody>${rows}</tbody></table></div>`
  }`;
}

function scrollable(label: string, picture: Markup): Markup {
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="${label}">${picture}</div>`;
}

function allCurves(studies: readonly Study[]): Markup {
  const opacity = Math.max(0.12, 1 / Math.sqrt(studies.length));
  const curves = studies.map(
    ({ run, valuePath }) =>
      markup`<path d="${valuePath}" fill="none" stroke="url(#levels)" stroke-width="1.5" opacity="${opacity}"><title>${run.file}</title></path>`,
  );
  const ends = markup`<text x="${plotX(0)}" y="${PLOT.bottom + 20}">start</text><text x="${plotX(1)}" y="${PLOT.bottom + 20}" text-anchor="end">end of each run</text>`;
  return markup`<h2>All runs</h2><section>${scrollable('All runs', chart('Every curve, stretched to one length', PLOT.bottom + 32, markup`${curves}${ends}`))}</section>`;
}

function moments({ peaks, marks, rooms, rows, findings }: Run): Markup {
  const room = (index: number): string => `room ${index} (${rooms[index]!.type.toLowerCase()})`;
  const peakList = peaks.map(
    ({ time, intensity, room: index }) => `${intensity.toFixed(2)} at ${clock(time)} in ${room(index)}`,
  );
  const endings = marks
    .filter(({ kind }) => kind === 'death' || kind === 'quit')
    .map(
      (mark) =>
        markup`<li><b>${mark.kind === 'death' ? 'Death' : 'Quit'}</b> at ${clock(mark.time)} in ${room(mark.room)}${
          mark.row !== null && `, during ${rows[mark.row]!.type}`
        }, at tension ${mark.value.toFixed(2)}${mark.label && `: ${mark.label}`}</li>`,
    );
  const problems = findings.map(
    ({ rule, place, message, remedy }) =>
      markup`<li><code>${rule}</code> ${place.label}: ${message}<p>${remedy}</p></li>`,
  );
  return markup`<ul><li><b>Peaks</b> ${peakList.join('; ') || 'none'}</li>${endings}${problems}</ul>`;
}

function runSection(study: Study): Markup {
  const { run } = study;
  const levels = LEVEL_NAMES.map((name, i) => `${percent(run.timeAtLevel[i]!)} ${name}`).join(', ');
  return markup`<section><h3>${run.file}</h3><p>${clock(run.duration)} · ${count(run.findings.length, 'finding')} · ${levels}</p>
${scrollable(run.file, runChart(study))}${moments(run)}</section>`;
}

/** The whole report. It has no script and loads nothing, and its policy keeps it that way. */
export function reportPage(studies: readonly Study[], { byRoom, byRoomType, byRowType }: Places): string {
  const sum = (figure: (run: Run) => number): number =>
    studies.reduce((total, { run }) => total + figure(run), 0);
  const marked = (kind: string): number =>
    sum(({ marks }) => marks.filter((mark) => mark.kind === kind).length);
  const totals = Object.entries({
    Recordings: studies.length,
    Played: clock(sum(({ duration }) => duration)),
    Deaths: marked('death'),
    Quits: marked('quit'),
    Findings: sum(({ findings }) => findings.length),
  }).map(([name, figure]) => markup`<div><dt>${name}</dt><dd>${figure}</dd></div>`);
  const key = [...MARK_SIGNS].map(
    ([kind, [sign, color]]) => markup`<span><b style="color: ${color}">${sign}</b> ${kind}</span> `,
  );
  return markup`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Playtest report</title><style>${new Markup(STYLE)}</style>
<main><h1>Playtest report</h1><dl>${totals}</dl>
${studies.length > 1 && allCurves(studies)}
<h2>Where players died and quit</h2><p>Rooms count from 0, in the order of play. Stay is the mean length of a visit.</p>
<div class="tallies">${tallyTable('By room', byRoom)}<div>${tallyTable('By room type', byRoomType)}${tallyTable('By beat-sheet row type', byRowType)}</div></div>
<h2>Each run</h2><p class="key">${key}<span>○ peak</span> <span>grey line: stress</span> <span>light band: a finding</span></p>
${studies.map(runSection)}</main></html>
`.text;
}
