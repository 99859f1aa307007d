import { BONE, darker, GOLD, INK, IRON, STEEL, WOOD } from './colour.js';
import { box, oval, wave, type Drawing, type Pen } from './pen.js';

function slime(pen: Pen, turn: number): void {
  const stretch = wave(turn) * 0.13;
  const body = 'M-18-5C-19-17-9-22-3-26Q0-31 3-29Q2-26 6-24C15-20 19-13 18-5Q17 1 0 1Q-17 1-18-5Z';
  const draw = (): void => {
    pen.solid(body, '#86d24f', 4, () => {
      pen.glow(0, -5, 14, '#e4ff8a', 0.7, 0.6);
      pen.line(oval(-10, -7, 2) + oval(-6, -3.5, 1), '#d9ffb0', 0.8);
      pen.line('M-13-13Q-11-18-6-20', '#ffffff', 2.2);
    });
    for (const [x, size] of [
      [1, 4.4],
      [10.5, 3.5],
    ] as const) {
      pen.flat(oval(x, -14, size + 0.9), '#28461f');
      pen.flat(oval(x, -14, size), '#ffffff');
      pen.flat(oval(x + 1.2, -13.5, size * 0.5), INK);
    }
    pen.flat('M1-7Q6-1 12-8Q6-6 1-7Z', '#28461f');
    pen.flat('M7-6.8l1.3 2.6 1.3-3Z', '#ffffff');
  };
  pen.at(0, -Math.max(0, wave(turn)) * 6, draw, 0, 1 - stretch, 1 + stretch);
}

function bat(pen: Pen, turn: number): void {
  const flap = wave(turn);
  const fur = '#7a55b5';
  pen.at(0, -28 + flap * 2.5, () => {
    pen.both(() => {
      const wing = (): void => {
        pen.solid('M0-2L10-11Q21-9 25 3Q19-1 17 6Q12 1 8 8Q5 3 0 5Z', '#c263a8', 1.5);
        pen.line('M0-2L10-11Q21-9 25 3M10-11L17 5M10-11L8 7', darker(fur, 0.4), 1.3);
      };
      pen.at(5, 0, wing, -flap * 0.65);
      pen.solid('M2-7L9-18Q12-9 8-3Z', fur, 1);
      pen.flat('M5.5-7L8.6-13.5 8.6-6Z', '#f0a0c8');
    });
    pen.solid(oval(0, 0, 10, 9.5), fur, 2.6);
    pen.both(() => {
      pen.flat('M1.2-1L7.5-4.4Q8 1.6 4.4 1.4Q2 1.4 1.2-1Z', '#ffe75e');
      pen.flat(oval(4.4, -0.6, 0.9, 1.5), INK);
      pen.flat('M1.4 4.4h2.8l-1.3 4Z', '#ffffff');
    });
    pen.line('M-4.5 4.2H4.5', INK, 1);
  });
}

/** About its centre, eleven units in radius. */
export function skull(pen: Pen, eyes?: string): void {
  pen.solid(box(-5, 5, 13, 7, 2.5), BONE, 1.5);
  pen.solid('M-11-1Q-11-11 0-11Q12-11 12-1Q12 4 8 5V8H-5V5Q-11 4-11-1Z', BONE, 2.2);
  pen.flat(`${oval(-2.5, -0.5, 3.4, 3.7)}${oval(6.6, -0.5, 3, 3.7)}M2.4 2.5l1.5 3h-3Z`, INK);
  pen.line('M-2 7v3M1.5 7v3M5 7v3M-4-10l2 3-2 2', darker(BONE, 0.6), 0.8);
  if (eyes) pen.flat(oval(-2, -0.4, 1.4) + oval(6.8, -0.4, 1.3), eyes);
}

function skeleton(pen: Pen, turn: number): void {
  const step = wave(turn);
  for (const side of [-1, 1]) {
    const lift = Math.max(0, wave(turn, 0.25) * side) * 3;
    pen.rod(`M${side * 3} -13L${side * (3 + step * 4)} ${-2 - lift}h3`, BONE, 2.4);
  }
  pen.at(0, -Math.abs(step) * 1.6, () => {
    const sword = (): void => {
      pen.solid('M-2.4-3V-22L0-27 2.4-22V-14l-1.4 1 1.4 1.5V-3Z', STEEL, 1.6);
      pen.rod('M-5-3H5M0-2V4', '#b98a3c', 2);
    };
    pen.rod('M4-26L14-19', BONE, 2.2);
    pen.at(15, -19, sword, 0.4 + step * 0.15);
    pen.solid('M-7-16H7L8-8 4-10 1-6-3-10-8-8Z', '#a8423f', 1.5);
    pen.flat(box(-6, -29, 12, 13, 4), INK);
    pen.rod('M0-30V-16M-6-26Q0-23 6-26M-5-21Q0-18 5-21', BONE, 1.7);
    pen.solid(oval(-10, -19, 8, 9), IRON, 1.5);
    pen.flat(oval(-10, -19, 6, 7), WOOD);
    pen.line('M-12.5-25v12M-7.5-25v12', darker(WOOD, 0.4), 0.7);
    pen.solid(oval(-10, -19, 2), STEEL, 1);
    const head = (): void => {
      skull(pen, '#ff7a45');
      pen.solid('M-13-3Q-12-14 0-14Q10-14 12-7Q0-8-13-3Z', '#8a8fa0', 2);
      pen.solid('M-10-9Q-18-10-17-19Q-14-14-7-13Z', BONE, 1);
    };
    pen.at(0, -39, head, step * 0.08);
  });
}

function hexer(pen: Pen, turn: number): void {
  const sway = wave(turn);
  const robe = '#bb3556';
  pen.at(0, -4 + sway * 1.5, () => {
    const hem = `L${13 + sway} -1 7-4 ${3 + sway} 1-3-4 ${-8 + sway} 0-10-4 ${-16 + sway} -2`;
    pen.solid(`M-8-30H8${hem}Z`, robe, 3.5, () => {
      pen.flat('M0-28H6L8 2H-1Z', darker(robe, 0.5));
      pen.line('M3.5-20v11M1-16l2.5 3 2.5-3', GOLD, 1);
    });
    pen.solid(`M-12-30Q-13-44 ${-7 + sway * 2} -59Q12-48 13-32Q10-24 0-24Q-9-24-12-30Z`, robe, 3);
    pen.flat('M-6-32Q-5-43 3-46Q11-41 11-32Q3-23-6-32Z', INK);
    pen.solid('M-3-38Q3-44 9-39Q18-34 20-26Q11-31 4-30Q-3-30-3-38Z', BONE, 1.5);
    pen.flat(oval(3.5, -36.5, 2.9), INK);
    pen.flat(oval(4, -36.5, 1.4), '#ff8ae0');
    pen.solid('M-6-23Q4-22 13-19L11-11Q0-12-7-18Z', robe, 2);
    pen.glow(19, -17 - sway, 12, '#ff62d0', 0.7);
    pen.solid(oval(19, -17 - sway, 4.2), '#ffb8ee', 1);
  });
}

function knight(pen: Pen, turn: number): void {
  const step = wave(turn);
  const plate = '#7d88a6';
  pen.solid(`M-18-52Q-30-30 ${-31 + step * 2} -7l9-3 6 5 8-4 18 2L16-52Z`, '#6a3196', 4);
  for (const side of [-1, 1]) {
    const lift = Math.max(0, wave(turn, 0.25) * side) * 4;
    pen.at(side * (8 + step * 3), -lift, () => pen.solid('M-6-20H6V-7Q11-5 11 0H-7Z', IRON, 2.5));
  }
  pen.at(0, -Math.abs(step) * 2, () => {
    const axe = (): void => {
      pen.rod('M0 20V-44', WOOD, 3.4);
      pen.both(() => pen.solid('M1-37Q8-37 12-46Q22-32 12-17Q8-27 1-27Z', STEEL, 2.5));
      pen.solid(box(-3, -39, 6, 14), GOLD, 1.5);
    };
    pen.at(27, -28, axe, 0.22 + step * 0.08);
    pen.solid('M-18-50H18Q20-32 13-25L16-14H-16L-13-25Q-20-32-18-50Z', plate, 5, () => {
      pen.flat('M-5-50H9V-12H-5Z', '#6a3196');
      pen.flat('M2-43l4 6-4 6-4-6Z', GOLD);
      pen.line('M-15-24H15', '#4a3226', 4.5);
    });
    pen.solid(box(-2, -27, 8, 6), GOLD, 1);
    pen.solid(oval(26, -29, 6), IRON, 2);
    pen.solid(box(-28, -40, 11, 18, 5), IRON, 2);
    pen.both(() => {
      pen.solid('M20-54L29-63 27-49Z', STEEL, 1);
      pen.solid('M10-44Q10-57 21-55Q30-52 29-39Q18-38 10-44Z', plate, 3, () => {
        pen.line('M10-44Q18-38 29-39', GOLD, 3.5);
      });
      pen.solid('M8-68Q18-68 17-82Q27-64 10-60Z', BONE, 1.5);
    });
    pen.solid('M-11-50V-64Q-10-73 1-73Q12-73 13-64V-50L2-45Z', plate, 3);
    pen.flat('M-7-63L2-61 11-63V-58L4-57V-49H1V-57L-7-58Z', INK);
    pen.glow(2, -59, 11, '#ff9a3c', 0.5, 0.5);
    pen.line('M-4-60l3 .6M8.5-60l-3 .6', '#ffd98a', 1.8);
  });
}

export const MONSTERS = {
  slime: { reach: [24, 42, 4], frames: 8, draw: slime },
  bat: { reach: [35, 58, 0], frames: 6, draw: bat },
  skeleton: { reach: [33, 63, 3], frames: 8, draw: skeleton },
  hexer: { reach: [32, 68, 2], frames: 8, draw: hexer },
  knight: { reach: [56, 88, 3], frames: 8, draw: knight },
} satisfies Record<string, Drawing>;
