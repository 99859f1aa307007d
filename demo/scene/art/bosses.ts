import { BONE, darker, GOLD, INK, lighter } from './colour.js';
import { oval, wave, type Drawing, type Pen } from './pen.js';

/** A floating eye. Enraged, it glows hot, narrows and gapes. */
function watcher(pen: Pen, turn: number, enraged: boolean): void {
  const hide = enraged ? '#f0a060' : '#a783dc';
  const iris = enraged ? '#e8442e' : '#5fe0b4';
  pen.at(0, -62 + wave(turn) * 3, () => {
    for (const i of [-2, 2, -1, 1, 0]) {
      const curl = wave(turn, i * 0.23) * 6;
      const end = 52 - Math.abs(i) * 5;
      const outline = `M${i * 11 - 6} 22Q${i * 15 - 6 - curl} 42 ${i * 17 + curl} ${end}`;
      pen.solid(`${outline}Q${i * 15 + 6 - curl} 42 ${i * 11 + 6} 22Z`, darker(hide, 0.2), 2);
    }
    for (const i of [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]) {
      const sway = wave(turn, i * 0.31) * 4;
      const stalk = (): void => {
        pen.rod(`M0-30Q${-sway * 2} -44 ${sway} -55`, hide, 5);
        pen.solid(oval(sway, -57, 7), '#fff6e6', 1.6);
        pen.flat(oval(sway, -56, 3.8), darker(iris, 0.15));
        pen.flat(oval(sway, -56, 1.9), INK);
        pen.solid(`M${sway - 7} -59a7.2 7.2 0 0 1 14 0Z`, hide, 0.5);
      };
      pen.at(0, 0, stalk, i * 0.5);
    }
    pen.solid(oval(0, 0, 39, 37), hide, 7, () => {
      pen.glow(-12, -20, 30, lighter(hide, 0.6), 0.5);
      const warts = oval(-29, -10, 3) + oval(-22, -25, 2) + oval(27, -18, 3.5) + oval(32, -4, 2);
      pen.flat(warts + oval(12, -31, 2.4) + oval(-32, 3, 1.8), darker(hide, 0.25));
    });
    const eye = 'M-25-7Q-16-28 0-28Q16-28 25-7Q15 8 0 8Q-15 8-25-7Z';
    pen.solid(eye, '#fff6e6', 2.5, () => {
      pen.line('M-25-7l8 1 3-3M-17-6l4 4M25-7l-8-1-2 4', '#e2707a', enraged ? 1.4 : 0.7);
      const x = 2 + wave(turn, 0.25) * 2;
      pen.solid(oval(x, -8, 12), iris, 3);
      pen.flat(oval(x, -8, enraged ? 2.2 : 4.5, 9), INK);
      pen.flat(oval(x - 5, -12, 2.6), '#ffffff');
      pen.solid(`M-28-32H28V-19Q10-22 0 ${enraged ? -14 : -21}Q-10-22-28-19Z`, darker(hide, 0.15), 1);
    });
    const mouth = `M-25 10Q0 21 25 10Q18 ${enraged ? 35 : 29} 0 ${enraged ? 34 : 29}Q-18 29-25 10Z`;
    pen.solid(mouth, '#43162e', 0, () => {
      pen.flat(oval(2, 32, 11, 7), '#e0607c');
      for (let x = -21; x <= 21; x += 7) pen.flat(`M${x - 4.5} 8h9L${x} ${24 - Math.abs(x) / 4}Z`, BONE);
    });
  });
}

function kingSkull(pen: Pen, turn: number, fire: string, phase: number): void {
  const jaw = 1 + phase * 1.5 + wave(turn, 0.2) * 1.2;
  pen.flat('M-13 6H13V20H-13Z', INK);
  pen.at(0, jaw, () => {
    pen.solid('M-15 10L-10 16H10L15 10 13 22Q0 29-13 22Z', BONE, 2);
    pen.line('M-6 16v4M-2 16v4M2 16v4M6 16v4', darker(BONE, 0.6), 0.9);
  });
  pen.solid('M-20-6Q-20-24 0-24Q20-24 20-6L21 3 12 8 10 15H-10L-12 8-21 3Z', BONE, 3.5);
  pen.line('M-6 11v4M-2 11v4M2 11v4M6 11v4', darker(BONE, 0.6), 0.9);
  pen.flat('M0 2l3.4 7H-3.4Z', INK);
  if (phase) pen.line('M9-20l-3 5 4 3-2 5M-12 3l-2 4M-14-16l4 4-1 4', darker(fire, 0.4), 1.3);
  pen.both(() => {
    pen.flat('M3-3L16-9Q19 3 10 3Q4 3 3-3Z', INK);
    pen.glow(10, -2, 10, fire, 0.8);
    pen.flat(oval(10, -2, 2.4), lighter(fire, 0.7));
  });
  const crown = (): void => {
    pen.solid('M-20 0L-26-24-14-13-10-28-4-15 0-35 4-15 10-28 14-13 26-24 20 0Q0-5-20 0Z', GOLD, 2.5, () => {
      pen.line('M-22-7Q0-12 22-7', darker(GOLD, 0.35), 1);
    });
    pen.solid('M0-14l3.5 5L0-4l-3.5-5Z', fire, 1);
  };
  pen.at(0, -14, crown, phase * 0.08);
}

/** A crowned lich whose fire changes colour, and whose skull cracks, with each phase. */
function king(pen: Pen, turn: number, phase: number): void {
  const fire = ['#63e8ff', '#c77dff', '#ffb03a'][phase] ?? GOLD;
  const robe = ['#5268c4', '#8450c4', '#cc4450'][phase] ?? INK;
  pen.at(0, -10 + wave(turn) * 3, () => {
    const rags = [40, 30, 22, 12, 2, -8, -18, -28, -40]
      .map((x, i) => `${x + wave(turn, i * 0.17) * 3} ${i % 2 ? -13 : 3 - Math.abs(x) / 6}`)
      .join(' ');
    pen.both(() => pen.solid('M8-70L38-112 35-93 46-94 33-68Z', darker(robe, 0.25), 3));
    pen.solid(`M-28-74H28Q38-40 ${rags}Q-38-40-28-74Z`, robe, 7, () => {
      pen.line('M-23-55Q-28-30-27-10M23-55Q28-30 27-10', darker(robe, 0.35), 2);
      pen.flat('M-14-74H14L9 6H-9Z', INK);
      pen.line('M-14-74L-9 6M14-74L9 6', GOLD, 3);
      pen.glow(0, -46, 20, fire, 0.95);
      pen.rod('M0-66V-32M-9-56Q0-60 9-56M-9-49Q0-53 9-49M-7-42Q0-46 7-42', BONE, 1.8);
    });
    pen.both((side) => {
      pen.solid('M6-76Q28-86 40-68L36-60 31-63 26-57 20-62 13-59Z', '#e4dfe8', 3, () => {
        pen.line('M20-73v3M29-72v3M25-66v2', INK, 1.6);
      });
      pen.at(55, -48 + wave(turn, side * 0.2) * 4, () => {
        const lick = wave(turn * 2, side * 0.3) * 3;
        pen.glow(0, -15, 21, fire, 0.6);
        pen.flat(`M0-6C-13-8-7-20 ${lick} -33C4-22 14-9 0-6Z`, fire);
        pen.flat(`M0-7C-7-8-3-15 ${lick / 2} -21C2-15 7-8 0-7Z`, '#fffbea');
        pen.rod('M-4 3L-11-2-11-8M-1 1L-4-6M3 1L6-6M5 4L12-1 12-8', BONE, 2.4);
        pen.solid(oval(0, 4, 7, 5), BONE, 1.5);
      });
    });
    pen.at(0, -92, () => kingSkull(pen, turn, fire, phase));
  });
}

const WATCHER = { reach: [68, 134, 0], frames: 8 } as const;
const KING = { reach: [78, 158, 2], frames: 8 } as const;

/** One drawing for each phase of each boss. */
export const BOSSES = {
  watcher0: { ...WATCHER, draw: (pen, turn) => watcher(pen, turn, false) },
  watcher1: { ...WATCHER, draw: (pen, turn) => watcher(pen, turn, true) },
  king0: { ...KING, draw: (pen, turn) => king(pen, turn, 0) },
  king1: { ...KING, draw: (pen, turn) => king(pen, turn, 1) },
  king2: { ...KING, draw: (pen, turn) => king(pen, turn, 2) },
} satisfies Record<string, Drawing>;
