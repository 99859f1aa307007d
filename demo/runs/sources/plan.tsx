import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatPlan, type PlannedRoom, planRun, RUN_CURVES } from 'tension-engine';
import { Field, IconButton, NumberEntry, Select, TextEntry } from '../../ui/controls.js';
import { download } from '../../ui/files.js';
import { count, words } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import { Reading } from '../reading.js';
import { Simulation } from '../simulation.js';
import { MOST_PLANNED_ROOMS, planOptions, type PlanSettings } from './plan-settings.js';
import { changePlan, openedPlan, planSettings } from './store.js';

function PlanForm({ plan }: { plan: PlannedRoom[] }): JSX.Element {
  // A refused entry stays in the form, so that the length and the bosses can be changed in either order.
  const [refused, setRefused] = useState<{ settings: PlanSettings; problem: string }>();
  const settings = refused?.settings ?? planSettings.value;
  const change = (part: Partial<PlanSettings>): void => {
    try {
      changePlan({ ...settings, ...part });
      setRefused(undefined);
    } catch (error) {
      setRefused({ settings: { ...settings, ...part }, problem: (error as Error).message });
    }
  };
  const bosses = plan.filter(({ type }) => type === 'BOSS').map(({ index }) => index);
  return (
    <>
      <div class="fields plan-form">
        <Field label="Rooms">
          <NumberEntry
            label="Rooms"
            value={settings.rooms}
            min={1}
            max={MOST_PLANNED_ROOMS}
            onCommit={(rooms) => change({ rooms })}
          />
        </Field>
        <Field label="Bosses in rooms">
          <TextEntry
            label="Bosses in rooms"
            value={settings.bosses}
            placeholder={`Automatic: ${bosses.join(', ')}`}
            onCommit={(text) => change({ bosses: text })}
          />
        </Field>
        <Select
          label="Curve"
          value={settings.curve}
          options={[[null, 'S-curve'], ...RUN_CURVES.map((name) => [name, words(name)] as const)]}
          onChange={(curve) => change({ curve })}
        />
        <div class="plan-seed">
          <Field label="Seed">
            <NumberEntry label="Seed" value={settings.seed} onCommit={(seed) => change({ seed })} />
          </Field>
          <IconButton
            icon="dice"
            label="Try another seed"
            onClick={() => change({ seed: Math.floor(Math.random() * 10_000) })}
          />
        </div>
      </div>
      {refused && (
        <p class="problem-line" role="alert">
          {refused.problem}
        </p>
      )}
    </>
  );
}

export function PlanSection(): JSX.Element {
  const [opened, settings] = [openedPlan.value, planSettings.value];
  const plan = useMemo(() => opened?.content ?? planRun(planOptions(settings)), [opened, settings]);
  const subject = useMemo(() => ({ kind: 'plan' as const, plan }), [plan]);
  return (
    <Reading
      subject={subject}
      title={opened?.name ?? `A run of ${count(plan.length, 'room')}`}
      actions={
        <>
          {opened && (
            <button class="button small" onClick={() => (openedPlan.value = null)}>
              Back to planning
            </button>
          )}
          {(['json', 'csv'] as const).map((format) => (
            <button
              key={format}
              class="button small quiet"
              aria-label={`Save the plan as ${format.toUpperCase()}`}
              onClick={() => download(`plan.${format}`, formatPlan(plan, format))}
            >
              <Icon name="save" />
              {format.toUpperCase()}
            </button>
          ))}
        </>
      }
      form={!opened && <PlanForm plan={plan} />}
    >
      {() => <Simulation plan={plan} />}
    </Reading>
  );
}
