import { formatPlan, parseProfile, planRun, Replay } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { EXAMPLE_SHEET } from '../../demo/runs/sources/example-sheet.js';
import { FIRST_SETTINGS, planOptions } from '../../demo/runs/sources/plan-settings.js';
import { JOBS, MOST_ROOMS } from '../../demo/runs/work/jobs.js';
import { OPEN_ROW_SECONDS, study } from '../../demo/runs/work/study.js';

const defaults = parseProfile();
const studySheet = (text: string) => study(JOBS.readSheet({ text }), defaults);

describe('an audition', () => {
  it('reaches every room of a plan at its level', () => {
    const plan = planRun({ rooms: 24 });
    const { recording, spans } = study({ kind: 'plan', plan }, defaults);
    const replay = new Replay(recording);
    const reached = spans.map(
      ({ to }) => (replay.seek(to - 0.1), [replay.bus.frame.room.type, replay.bus.frame.level]),
    );
    expect(reached).toEqual(plan.map(({ type, level }) => [type, level]));
  });

  it("holds each row of a sheet for its length, a trigger's row too, and fires its signal", () => {
    const { spans, trace } = studySheet(
      'type,length,signal,trigger\nexploration,12.5,,\ntension,,,door\nclimax,30,boss,\nrelief,8,,gate',
    );
    const open = 12.5 + OPEN_ROW_SECONDS;
    expect(spans.map(({ to, value }) => [to, value])).toEqual([
      [12.5, 0.3],
      [open, 0.6],
      [open + 30, 1],
      [open + 38, 0],
    ]);
    expect(trace.duration).toBeCloseTo(open + 38, 2);
    expect(trace.cues.map(({ name, time }) => [name, Math.round(time * 2) / 2])).toEqual([['boss', open]]);
  });

  it('stays small for a sheet of many hours, and keeps its shortest row', () => {
    const { recording, spans } = studySheet('type,length\ntension,36000\nrelief,0.1\nclimax,36000');
    expect(recording.steps.length).toBeLessThan(61_000);
    expect(spans.map(({ value }) => value)).toEqual([0.6, 0, 1]);
  });
});

describe('findings', () => {
  it('lie over the rows that they are about', () => {
    const { findings, spans } = studySheet(EXAMPLE_SHEET);
    expect(findings.find(({ rule }) => rule === 'repeated-beat')).toMatchObject({
      from: spans[4]!.from,
      to: spans[5]!.to,
    });
  });

  it('count rows as the errors do, past a title and a blank line', () => {
    const text = 'Level one\ntype,length\nrelief,9s\n\ntension,9s\ntension,9s';
    const { findings, spans } = studySheet(text);
    expect(spans.map(({ number }) => number)).toEqual([3, 5, 6]);
    expect(findings.find(({ rule }) => rule === 'repeated-beat')!.place.label).toBe('rows 5-6');
    expect(() => studySheet(`${text}x`)).toThrow(/row 6/);
  });
});

describe('a recording under the edited profile', () => {
  it('follows that profile, while the recorded curve stays as it was', () => {
    const recording = JOBS.recordSimulatedRun({ plan: { rooms: 8 }, player: 'average', seed: 1 });
    const { trace, edited } = study(
      { kind: 'recording', recording },
      parseProfile({ rooms: { BOSS: { ceiling: 0.5 } } }),
    );
    const boss = trace.rooms.at(-1)!;
    const peak = ({ samples }) =>
      Math.max(...samples.filter(({ time }) => time > boss.time + 5).map(({ value }) => value));
    expect([boss.type, peak(trace), peak(edited!.trace)]).toEqual(['BOSS', 1, 0.5]);
    expect(edited!.trace.samples.map(({ time }) => time)).toEqual(trace.samples.map(({ time }) => time));
  });
});

describe('what is typed or opened', () => {
  it('reads bosses however they are separated, and names what is not a room', () => {
    const bosses = (text: string) => planOptions({ ...FIRST_SETTINGS, bosses: text }).bosses;
    expect([' 5,11;  23 ', '', 'None'].map(bosses)).toEqual([[5, 11, 23], undefined, []]);
    expect(() => bosses('5, last')).toThrow(/received "last"/);
    expect(() => bosses('40')).toThrow(/40/);
  });

  it('keeps the text of a sheet, so that editing it starts from what was read, and guesses no encoding', () => {
    const text = 'type;action;length;notes\r\nrelief;Café;9s;ask Zoë';
    const opened = JOBS.read({ contents: Buffer.from(`\uFEFF${text}`, 'utf16le') }) as { text: string };
    expect(opened.text).toContain('ask Zoë');
    expect(JOBS.readSheet(opened).sheet.rows[0]!.action).toBe('Café');
    expect(() => JOBS.read({ contents: Buffer.from(text, 'latin1') })).toThrow('not UTF-8');
  });

  it('refuses a plan that is too long to draw, and says what takes one', () => {
    const bytes = new TextEncoder().encode(formatPlan(planRun({ rooms: MOST_ROOMS + 1 }), 'json'));
    expect(() => JOBS.read({ contents: bytes })).toThrow(/at most 500 rooms.*command/);
  });
});
