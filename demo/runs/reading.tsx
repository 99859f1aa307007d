import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { BuildUpReadout, LevelReadout, MechanicsReadout, TempoReadout } from '../preview/hud.js';
import { Stage } from '../preview/stage.js';
import { playableProfile } from '../state/profile.js';
import { Segmented } from '../ui/controls.js';
import { nameFields } from '../base/field-names.js';
import { Timeline } from './charts/timeline.js';
import { Findings } from './findings.js';
import { Moment } from './moment.js';
import { Playback } from './playback.js';
import { Transport } from './transport.js';
import { useJob } from './work/client.js';
import type { Study, Subject } from './work/study.js';

interface ReadingProps {
  /** Undefined while it is being made. */
  subject: Subject | undefined;
  title: string;
  actions: ComponentChildren;
  form?: ComponentChildren;
  /** Why what the form holds cannot be shown. The last subject then stays, dimmed and out of reach. */
  refusal?: string;
  /** The form holds nothing yet. */
  empty?: boolean;
  /** The panels under the chart. */
  children: (playback: Playback) => ComponentChildren;
}

function usePlayback(study: Study | undefined, underEdited: boolean): Playback | undefined {
  const [playback, setPlayback] = useState<Playback>();
  const latest = useRef<Playback>(undefined);
  useEffect(() => {
    if (!study) {
      setPlayback(undefined);
      return undefined;
    }
    // The place is kept between two plans or two profiles, but means nothing in another recording.
    const previous =
      study.kind !== 'recording' || latest.current?.study === study ? latest.current : undefined;
    const aborter = new AbortController();
    const { signal } = aborter;
    void Playback.open(study, {
      profile: underEdited ? study.edited?.profile : undefined,
      previous,
      signal,
    }).then((next) => {
      if (signal.aborted) return next?.dispose();
      signal.addEventListener('abort', () => next?.dispose());
      setPlayback((latest.current = next));
    });
    return () => aborter.abort();
  }, [study, underEdited]);
  return playback;
}

/** The layout that plans, sheets and recordings share: the curve, its player, and what the lint found. */
export function Reading(props: ReadingProps): JSX.Element {
  const { subject, title, actions, form, refusal, empty, children } = props;
  const edited = playableProfile.value;
  const { result, problem, progress } = useJob(
    'study',
    useMemo(() => subject && { subject, profile: edited }, [subject, edited]),
  );
  const [underEdited, setUnderEdited] = useState(false);
  const playback = usePlayback(result, underEdited);
  const outdated = refusal !== undefined || empty === true;
  const busy = !outdated && (progress !== null || playback?.study !== result);
  useEffect(() => {
    if (outdated && playback?.playing.peek()) playback.toggle();
  }, [outdated, playback]);

  return (
    <div class="reading" aria-busy={busy}>
      <div class="reading-main">
        <section class="panel stack reading-chart" aria-label="Curve">
          <header class="row spread">
            <h2 class="display">{title}</h2>
            <div class="row">{actions}</div>
          </header>
          {form}
          {refusal && (
            <p class="problem-line" role="alert">
              {refusal}
            </p>
          )}
          {playback ? (
            <div class="stack reading-result" inert={outdated}>
              <Timeline playback={playback} />
              <Transport playback={playback}>
                {playback.study.edited && (
                  <Segmented
                    label="Replay under"
                    value={underEdited}
                    options={[
                      [false, 'As recorded'],
                      [true, 'Your profile'],
                    ]}
                    onChange={setUnderEdited}
                  />
                )}
              </Transport>
            </div>
          ) : (
            <div class="reading-wait">
              {problem ? (
                <p class="problem-line" role="alert">
                  {nameFields(problem)}
                </p>
              ) : (
                !outdated && <span class="loading" />
              )}
            </div>
          )}
        </section>
        {playback && (
          <div class="reading-panels reading-result" inert={outdated}>
            {children(playback)}
          </div>
        )}
      </div>
      <div class="reading-side reading-result" inert={outdated}>
        <div class="reading-stage">
          <Stage bus={playback?.replay.bus}>
            {playback && (
              <>
                <LevelReadout monitor={playback.monitor} />
                <TempoReadout monitor={playback.monitor} />
                <MechanicsReadout monitor={playback.monitor} />
                <BuildUpReadout monitor={playback.monitor} />
              </>
            )}
          </Stage>
        </div>
        {playback && <Moment playback={playback} />}
        {playback && <Findings playback={playback} />}
      </div>
    </div>
  );
}
