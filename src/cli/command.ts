/** Where a command writes. Results go to `out`; progress, notes and errors to `err`. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** Whether `err` is a screen on which a line can be redrawn. */
  interactive?: boolean;
}

export interface Flag {
  /** The placeholder for its value in the help. A flag without one is a switch. */
  value?: string;
  help: string;
}

export interface Invocation {
  /** The text given for each flag. A switch that is on has an empty one. */
  flags: Partial<Record<string, string>>;
  json: boolean;
  files: string[];
  terminal: Terminal;
}

export interface Command {
  summary: string;
  /** The placeholder for its files, in brackets if they are optional. A command without one takes none. */
  files?: string;
  flags: Record<string, Flag>;
  example: string;
  /** Returns the number of findings. Bad input throws. */
  run(invocation: Invocation): number | Promise<number>;
}
