import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ground } from '../../core/ground/ground.ts';
import type { Point } from '../../core/math/geometry.ts';
import type { CommandName } from '../../host/api/commands.ts';
import type { GroundModel, Survey, Surveyor } from '../ground/ground-model.ts';

/** What clicks and drags in the world do, and what the inspector then shows. */
export interface Tool {
  label: string;
  command: CommandName;
  icon: LucideIcon;
  /** Shown until it has its places. */
  hint: string;
  /** How many places on the ground it takes, one for each click. */
  places: 1 | 2;
  suits?(ground: Ground): boolean;
  /** Whether a click on a creature selects it. */
  picksCreatures?: boolean;
  /** With this, the left button no longer turns the camera. */
  drag?(from: Point, to: Point): void;
  /** Called once it has its places. */
  survey: Surveyor;
  /** Of its line in the world. */
  colour?: string;
  Options?(): ReactNode;
  Facts(props: Survey & { model: GroundModel }): ReactNode;
}
