import type { Database } from '../../core/content/tables/database.ts';

const words = (text: string): string[] => text.trim().split(/\s+/);

const IN_BOTH = words(`creature_template creature_movement creature_movement_template creature_ai_scripts
  creature_linking creature_linking_template conditions gameobject game_event_creature pool_template pool_creature`);
const IN_CMANGOS = words(`creature_spawn_entry spawn_group spawn_group_spawn spawn_group_entry
  spawn_group_formation spawn_group_linked_group waypoint_path dbscripts_on_creature_movement`);
const IN_VMANGOS = words(`creature_groups creature_ai_events creature_spells creature_movement_scripts
  generic_scripts faction_template`);

/** The tables that runs lean on, in a world of the core that this `creature` table is from. */
export function expectedTables(database: Database): string[] {
  const isVmangos = (database.find('creature')?.columnIndex('movement_type') ?? -1) >= 0;
  return [...IN_BOTH, ...(isVmangos ? IN_VMANGOS : IN_CMANGOS)];
}
