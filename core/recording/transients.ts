// A trace may have a great many short-lived entities, such as projectiles. These transients take turns in a few
// slots. The catalogue lists only the slots, and each block says who is in them.
import type { Entity } from '../base/ids.ts';
import type { Catalogue, EntityInfo } from './format.ts';

export type Transients = ReadonlyMap<Entity, EntityInfo>;

const SLOT = 'slot';

export const slotInfo = (slot: Entity): EntityInfo => ({ id: `${SLOT}:${slot}`, kind: SLOT });

/** Whether nobody in particular is meant. */
export const isSlot = ({ kind }: EntityInfo): boolean => kind === SLOT;

export const withTransients = (catalogue: Catalogue, transients: Transients | undefined): Catalogue =>
  transients
    ? { ...catalogue, entities: catalogue.entities.map((info, slot) => transients.get(slot) ?? info) }
    : catalogue;
