import { Fragment, type JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { ArtName } from '../../scene/art/catalogue.js';
import { levelName, words } from '../../base/format.js';
import type { Readout } from '../readout.js';
import type { Session } from '../session.js';
import { BOONS } from '../sim/tables.js';
import { wireHud } from '../wiring.js';
import { Picture } from './picture.js';

interface Props {
  readout: Readout;
}

const ROOM_PICTURES = new Map<string, ArtName>([
  ['EVENT', 'crystals'],
  ['ELITE', 'might'],
  ['REST', 'flame'],
  ['SHOP', 'coin'],
  ['TREASURE', 'chest'],
  ['BOSS', 'skull'],
]);

function Vitals({
  readout: { health, maxHealth, mana, coins, boons },
  hidden,
}: Props & { hidden: boolean }): JSX.Element {
  return (
    <div class="play-vitals glass" hidden={hidden}>
      <div class="play-hearts" role="img" aria-label={`${health / 2} of ${maxHealth / 2} hearts`}>
        {Array.from({ length: maxHealth / 2 }, (_, i) => (
          <span key={i} data-halves={Math.max(0, Math.min(2, health - i * 2))}>
            <Picture name="heart" />
            <Picture name="heart" />
          </span>
        ))}
      </div>
      <span class="meter play-mana" role="img" aria-label={`Mana ${Math.round(mana * 100)}%`}>
        <span style={{ '--fill': mana }} />
      </span>
      <p class="play-purse">
        <Picture name="coin" label="Coins" /> <span class="number">{coins}</span>
        {[...new Set(boons)].map((boon) => {
          const held = boons.filter((other) => other === boon).length;
          return (
            <Fragment key={boon}>
              <Picture name={boon} label={`${BOONS[boon].name}: ${BOONS[boon].detail}`} />
              {held > 1 && <small>{held}</small>}
            </Fragment>
          );
        })}
      </p>
    </div>
  );
}

function Tension({ readout: { level, bpm, value }, on }: Props & { on: boolean }): JSX.Element {
  return (
    <div class="play-tension glass" data-level={level} data-off={!on}>
      <p>
        <strong>{on ? levelName(level) : 'Engine off'}</strong>
        <span class="number" hidden={!on}>
          <i class="play-beat" /> {Math.round(bpm)} BPM
        </span>
      </p>
      <span class="meter" aria-hidden="true">
        <span style={{ '--fill': on ? value : 0 }} />
      </span>
    </div>
  );
}

/** The run's plan, each room as high as its level. */
export function Track({ readout: { plan, roomIndex } }: Props): JSX.Element {
  const label = `Room ${roomIndex + 1} of ${plan.length}: ${words(plan[roomIndex]?.type ?? '')}`;
  return (
    <div class="play-track" role="img" aria-label={label}>
      {plan.map(({ type, level }, i) => {
        const picture = ROOM_PICTURES.get(type);
        const when = i < roomIndex ? 'past' : i === roomIndex ? 'now' : 'ahead';
        return (
          <span key={i} data-level={level} data-when={when} title={`${words(type)}, level ${level}`}>
            {picture && <Picture name={picture} />}
            <i style={{ '--level': level }} />
          </span>
        );
      })}
    </div>
  );
}

function Champion({ readout: { champion, awaitingBoss } }: Props): JSX.Element | null {
  if (awaitingBoss) return <p class="play-champion glass">Something is coming. Listen for the downbeat.</p>;
  if (!champion) return null;
  return (
    <div class="play-champion glass">
      {champion.name}
      <span
        class="meter"
        role="img"
        aria-label={`${Math.ceil(champion.share * 100)}% health`}
        style={{ '--phases': champion.phases }}
      >
        <span style={{ '--fill': champion.share }} />
      </span>
    </div>
  );
}

function Wares({ readout: { wares, coins } }: Props): JSX.Element {
  return (
    <>
      {wares.map(({ x, y, top, boon, price }) => (
        <p
          key={x}
          class="play-ware glass"
          style={{ left: `${x}px`, '--under': `${y}px`, '--over': `${top}px` }}
          data-dear={price > coins}
        >
          <strong>{BOONS[boon].name}</strong>
          <span class="play-ware-detail">{BOONS[boon].detail}</span>
          <span class="play-price">
            <Picture name="coin" label="Price" /> {price}
          </span>
        </p>
      ))}
    </>
  );
}

function Announcement({ session }: { session: Session }): JSX.Element {
  const notice = session.notice.value;
  return (
    <div class="play-announcement" role="status">
      {notice && (
        <p key={notice.id}>
          <strong>{notice.title}</strong>
          {notice.detail}
        </p>
      )}
    </div>
  );
}

export function Hud({ session }: { session: Session }): JSX.Element | null {
  const readout = session.readout.value;
  const attract = session.mode.value === 'attract';
  const hud = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [beat, vitals] = ['.play-beat', '.play-vitals'].map((part) => hud.current?.querySelector(part));
    return beat && vitals ? wireHud(session.bus, beat, vitals) : undefined;
  }, [session, !readout]);
  if (!readout) return null;
  return (
    <div ref={hud} class="play-hud">
      <Tension readout={readout} on={session.engineOn.value} />
      <Vitals readout={readout} hidden={attract} />
      {!attract && (
        <>
          <Champion readout={readout} />
          <Wares readout={readout} />
          <Announcement session={session} />
        </>
      )}
    </div>
  );
}
