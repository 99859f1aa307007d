// Phaser 3 under an alias. Its own typings would clash with those of Phaser 4, which cover all that is used here.
declare module 'phaser3/dist/phaser.esm.js' {
  import Phaser from 'phaser';
  export = Phaser;
}
