declare module 'music-tempo' {
  export default class MusicTempo {
    constructor(samples: Float32Array);
    readonly tempo: string | number;
  }
}
