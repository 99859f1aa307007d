/** A worker that serves the jobs of a `*.jobs.ts` file, bundled as text by scripts/worklets.mjs. */
declare module '*?jobs' {
  const source: string;
  export default source;
}
