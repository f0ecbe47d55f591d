// What a player would try on each pack, patrol and link.
import type { Guid, SubjectId } from '../../base/ids.ts';
import { scriptKey } from '../../content/behaviour/script-keys.ts';
import type { Definitions } from '../../content/map/definitions.ts';
import { Haunts } from '../../content/map/haunts.ts';
import type { ContentRows } from '../../content/rows/rows.ts';
import type { Path } from '../../content/world/paths.ts';
import type { Spawn } from '../../content/world/spawns.ts';
import { distance } from '../../math/geometry.ts';
import { standInName } from '../../scenario/actor-spawns.ts';
import type { Intervention } from '../../scenario/interventions.ts';
import { Packs } from './packs.ts';
import type { Hope, Trial } from './trial.ts';

/** In seconds. Each wait is a little over the threshold of the detector that it is for. */
const WAIT = {
  settle: 2,
  fight: 6,
  home: 6,
  leaderless: 12,
  betweenKills: 1,
  wound: 3,
  deadEnd: 11,
  respawn: 10,
  resume: 4,
};
const LONGEST_WALK = 900;
/** Of a crowd, this many are pulled. */
const MAX_PULLS = 12;
const SLOWEST_WALK = 1;

/** Writes down one trial, as time goes by. */
class Script {
  readonly trial: Trial;
  now = WAIT.settle;
  private player: string | undefined;

  /** `patience` is how long the scripts on its path can keep it standing. */
  constructor(
    pack: Spawn[],
    only: Guid[],
    readonly patience = 0,
  ) {
    this.trial = {
      settings: { seconds: 0, only, interventions: [] },
      pack: pack.map(({ guid }) => guid),
      acts: [],
      hopes: [],
    };
  }

  act(title: string): this {
    this.trial.acts.push({ at: this.now, title });
    return this;
  }

  do(action: Omit<Intervention, 'at'>, thenSeconds = 0): this {
    this.trial.settings.interventions.push({ at: this.now, ...action });
    return this.wait(thenSeconds);
  }

  wait(seconds: number): this {
    this.trial.settings.seconds = this.now += seconds;
    return this;
  }

  pull(guid: Guid, seconds: number): this {
    this.player = standInName(this.trial.settings.interventions.length);
    return this.do({ pull: guid }, seconds);
  }

  wound(guid: Guid, percent: number): this {
    return this.do({ damage: guid, percent, by: this.player }, WAIT.wound);
  }

  /** The player is gone, by dying or otherwise, and they go home. */
  leave(how: 'kill' | 'despawn'): this {
    return this.do({ [how]: this.player }, WAIT.home);
  }

  hope(that: Hope['that'], guids = this.trial.pack, since = WAIT.settle - 0.5): this {
    this.trial.hopes.push({
      at: this.now - 0.2,
      that,
      guids,
      since,
      patience: this.patience + WAIT.resume - 1,
    });
    return this;
  }
}

function lapSeconds({ nodes }: Path, leader: Spawn, { templates }: Definitions, haunts: Haunts): number {
  const speeds = haunts.entriesOf(leader).flatMap((entry) => templates.get(entry)?.walkSpeed ?? []);
  const speed = Math.max(SLOWEST_WALK, speeds.length > 0 ? Math.min(...speeds) : 0);
  const stops = [leader.home, ...nodes];
  return nodes.reduce(
    (sum, node, i) => sum + (1.1 * distance(stops[i], node)) / speed + node.waitMs / 1000 + 0.5,
    WAIT.resume,
  );
}

class Planner {
  private readonly haunts: Haunts;
  private readonly packs: Packs;
  /** Those of one entry fight alike, so one of them is enough. */
  private readonly foughtOwners = new Set<number>();

  constructor(
    rows: ContentRows,
    private readonly definitions: Definitions,
  ) {
    this.haunts = new Haunts(rows, definitions);
    this.packs = new Packs(definitions, this.haunts);
  }

  plan(wanted: ReadonlySet<SubjectId> | undefined): Trial[] {
    return this.packs
      .all()
      .filter((pack) => !wanted || pack.some(({ id }) => wanted.has(id)))
      .flatMap((pack) => {
        const path = this.haunts.pathOf(pack[0]);
        const isTied =
          pack.length > 1 ||
          this.definitions.linksFrom.has(pack[0].id) ||
          this.definitions.linksTo.has(pack[0].id);
        const fighters = pack.filter((spawn) => this.hasNewEvents(spawn));
        const only = isTied || path || fighters.length > 0 ? this.packs.forFighting(pack) : [];
        return [
          ...(isTied || path ? [this.pulls(pack, only)] : []),
          ...(isTied ? [this.deaths(pack, only)] : []),
          ...fighters.map((spawn) => this.fight(spawn, pack, only)),
          ...(path ? [this.walk(pack, path)] : []),
        ];
      });
  }

  private hasNewEvents(spawn: Spawn): boolean {
    const owners = [-spawn.guid, ...this.haunts.entriesOf(spawn)].filter(
      (owner) => this.definitions.rules.has(owner) && !this.foughtOwners.has(owner),
    );
    for (const owner of owners) this.foughtOwners.add(owner);
    return owners.length > 0;
  }

  private scriptFor(pack: Spawn[], only: Guid[]): Script {
    const delays = (this.haunts.pathOf(pack[0])?.nodes ?? []).flatMap(({ scriptId }) =>
      (this.definitions.scripts.get(scriptKey('creature_movement', scriptId)) ?? []).map(
        ({ delayMs }) => delayMs / 1000,
      ),
    );
    return new Script(pack, only, Math.min(LONGEST_WALK, Math.ceil(Math.max(0, ...delays))));
  }

  /** In a dungeon, a group with any chance in it is rolled only once. A link may hold one back with its master. */
  private comesBack({ id }: Spawn): boolean {
    const { groupOf, linksFrom } = this.definitions;
    const masters = (linksFrom.get(id) ?? []).map(({ master }) => master);
    return [id, ...masters].every(
      (each) => this.haunts.isCertain(each) && !groupOf.get(each)?.members.some(({ chance }) => chance > 0),
    );
  }

  private pulls(pack: Spawn[], only: Guid[]): Trial {
    const script = this.scriptFor(pack, only);
    const guids = script.trial.pack;
    for (const guid of guids.slice(0, MAX_PULLS))
      script
        .act(`pulling ${guid}`)
        .pull(guid, WAIT.fight)
        .hope('together', [guid, ...guids])
        .act(`letting ${guid} evade`)
        .leave('despawn');
    return script.wait(WAIT.resume + script.patience).hope('moving').trial;
  }

  private deaths(pack: Spawn[], only: Guid[]): Trial {
    const script = this.scriptFor(pack, only);
    const [leader, ...followers] = script.trial.pack;
    script.trial.settings.respawnWithin = WAIT.leaderless + WAIT.betweenKills * pack.length + WAIT.settle;
    const comeBack = (): unknown =>
      script.act('waiting for the respawn').wait((script.trial.settings.respawnWithin ?? 0) + WAIT.respawn);
    script
      .act(`killing the leader, ${leader}`)
      .do({ kill: leader }, followers.length > 0 ? WAIT.leaderless : 0);
    for (const guid of followers)
      script.act(`killing ${guid} after its leader`).do({ kill: guid }, WAIT.betweenKills);
    comeBack();
    const certain = pack.filter((spawn) => this.comesBack(spawn)).map(({ guid }) => guid);
    script.hope('alive', certain).wait(script.patience).hope('moving');
    if (followers.length === 0) return script.trial;
    const since = script.now - 0.5;
    script
      .act(`a wipe, with ${followers[0]} dead`)
      .pull(leader, WAIT.wound)
      .do({ kill: followers[0] }, WAIT.wound)
      .leave('kill');
    return script.wait(WAIT.leaderless - WAIT.home + script.patience).hope('moving', undefined, since).trial;
  }

  private fight({ guid }: Spawn, pack: Spawn[], only: Guid[]): Trial {
    const script = new Script(pack, only)
      .act(`fighting ${guid} down to a tenth of its health`)
      .pull(guid, WAIT.wound);
    for (let i = 0; i < 4; i++) script.wound(guid, 22.5);
    script
      .wait(WAIT.deadEnd - WAIT.wound)
      .act(`letting ${guid} evade`)
      .leave('despawn')
      .wait(WAIT.home);
    return script.act(`pulling ${guid} again after it has evaded`).pull(guid, WAIT.fight).trial;
  }

  private walk(pack: Spawn[], path: Path): Trial {
    const script = this.scriptFor(pack, this.packs.forWalking(pack));
    const seconds = lapSeconds(path, pack[0], this.definitions, this.haunts);
    script.now = 0;
    script.act(`walking the path of ${pack[0].guid}`).wait(Math.ceil(Math.min(seconds, LONGEST_WALK)));
    return script.wait(WAIT.leaderless + script.patience).hope('walked', [pack[0].guid]).trial;
  }
}

/** With `wanted`, only for the packs that have one of those. The longest come first, so that threads end together. */
export const planTrials = (
  rows: ContentRows,
  definitions: Definitions,
  wanted?: ReadonlySet<SubjectId>,
): Trial[] => {
  const costOf = ({ settings: { seconds, only = [] } }: Trial): number => seconds * (only.length + 20);
  return new Planner(rows, definitions).plan(wanted).sort((a, b) => costOf(b) - costOf(a));
};
