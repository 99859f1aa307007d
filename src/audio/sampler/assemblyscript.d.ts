/** A folder of AssemblyScript, compiled by scripts/assemblyscript.mjs. */
declare module '*?assemblyscript' {
  const base64: string;
  export default base64;
}
