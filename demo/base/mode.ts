/** True in the build that `tension-engine tune` serves. Any other has no command to connect to. */
export const isServedByCommand = import.meta.env.MODE === 'tune';
