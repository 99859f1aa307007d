/** What the address asks of the Play view, as in `#/play/bot?seed=7&speed=8&skill=0.9&loop`. */
export interface PlayRequest {
  /** The bot plays at once, with no title screen. */
  bot: boolean;
  /** The bot starts another run after each. */
  loop: boolean;
  /** Of the first run. Later runs count up from it. */
  seed: number | null;
  /** Game seconds to a real second, while the bot plays. */
  speed: number;
  /** The bot's, from 0 to 1, or undefined for its usual. */
  skill: number | undefined;
}

const FASTEST = 1000;

/** Never throws: a figure that makes no sense is left at its default. */
export function readRequest(hash: string): PlayRequest {
  const [path = '', query] = hash.split('?');
  const options = new URLSearchParams(query);
  const seed = /^\d{1,9}$/.test(options.get('seed') ?? '') ? Number(options.get('seed')) : null;
  const speed = Number(options.get('speed'));
  const skill = Number.parseFloat(options.get('skill') ?? '');
  return {
    bot: path.split('/')[2] === 'bot',
    loop: options.has('loop'),
    seed,
    skill: skill >= 0 && skill <= 1 ? skill : undefined,
    speed: speed >= 1 ? Math.min(FASTEST, speed) : 1,
  };
}
