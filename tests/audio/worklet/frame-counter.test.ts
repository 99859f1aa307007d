import { expect, it, onTestFinished, vi } from 'vitest';
import { FrameCounter } from '../../../src/audio/worklet/frame-counter.js';

it('counts on through a currentFrame that is behind, and catches up with one that is ahead', () => {
  onTestFinished(() => void vi.unstubAllGlobals());
  const counter = new FrameCounter();
  const frames = [1280, 1280, 1280, 1664, 2560].map((told) => {
    vi.stubGlobal('currentFrame', told);
    counter.check();
    return counter.next(128);
  });
  expect([...frames, counter.next(128)]).toEqual([1280, 1408, 1536, 1664, 2560, 2688]);
});
