-- Bandits have taken the keep in Alder Hollow.
-- Spawns and groups use CMaNGOS's tables. Templates and EventAI use VMaNGOS's.

SET @MAP := 901;

-- Bandits hate players (mask 1) and answer calls for help (flag 1). Wildlife minds its own business.
INSERT INTO faction_template (id, faction_id, faction_flags, our_mask, friendly_mask, hostile_mask) VALUES
(1, 1, 1, 8, 8, 1),
(2, 2, 0, 0, 0, 0);

INSERT INTO creature_template
(entry, name, level_min, level_max, faction, health_min, health_max, dmg_min, dmg_max, detection_range, leash_range, type, ai_name) VALUES
(1, 'Bandit Lookout', 19, 20, 1, 380, 420, 14, 20, 18, 0, 7, 'EventAI'),
(2, 'Bandit Bruiser', 20, 20, 1, 600, 600, 20, 28, 9, 0, 7, ''),
(3, 'Bandit Hexer', 20, 20, 1, 420, 420, 8, 12, 12, 0, 7, 'EventAI'),
(4, 'Bandit Chief', 22, 22, 1, 1800, 1800, 30, 42, 10, 30, 7, 'EventAI'),
(5, 'Camp Rat', 15, 15, 1, 90, 90, 4, 7, 10, 0, 1, ''),
(6, 'Mastiff', 20, 20, 1, 500, 500, 12, 18, 14, 0, 1, ''),
(7, 'Hare', 1, 1, 2, 8, 8, 1, 1, 5, 0, 8, '');

INSERT INTO creature (guid, id, map, position_x, position_y, position_z, orientation, spawndist, MovementType) VALUES
(1, 1, @MAP, 56, 36, 0, 3.4, 0, 0), -- Bandit Lookout
(2, 1, @MAP, 70, 20, 0, 2.9, 0, 0), -- Bandit Lookout
(3, 2, @MAP, 77, 41, 0, 4.7, 0, 0), -- Bandit Bruiser, at the gate
(4, 2, @MAP, 86, 41, 0, 4.7, 0, 0), -- Bandit Bruiser, at the gate
(5, 3, @MAP, 71, 62, 0, 5.2, 0, 0), -- Bandit Hexer
(6, 4, @MAP, 86, 61, 0, 4.2, 0, 0), -- Bandit Chief
(7, 6, @MAP, 108, 40, 0, 3.1, 0, 0), -- Mastiff
(8, 7, @MAP, 40, 40, 0, 1, 6, 1); -- Hare

-- Flags 5: they aggro together and evade together.
INSERT INTO spawn_group (Id, Name, Type, Flags) VALUES
(1, 'Lookouts', 0, 5),
(2, 'Chief and hexer', 0, 5);
INSERT INTO spawn_group_spawn (Id, Guid) VALUES (1, 1), (1, 2), (2, 5), (2, 6);

INSERT INTO creature_ai_events
(id, creature_id, event_type, event_inverse_phase_mask, event_chance, event_flags, event_param1, event_param2, event_param3, event_param4, action1_script, comment) VALUES
(101, 1, 4, 0, 50, 0, 0, 0, 0, 0, 101, 'Bandit Lookout - Shout on Aggro'),
(102, 1, 2, 0, 100, 0, 25, 0, 0, 0, 102, 'Bandit Lookout - Flee at 25% Health'),
(301, 3, 0, 0, 100, 5, 0, 1000, 4000, 6000, 301, 'Bandit Hexer - Cast Wither'),
(302, 3, 14, 0, 100, 5, 400, 30, 12000, 15000, 302, 'Bandit Hexer - Cast Mend on a Hurt Friend'),
(401, 4, 2, 0, 100, 0, 50, 0, 0, 0, 401, 'Bandit Chief - Whistle for Rats at 50% Health'),
(402, 4, 0, 1, 100, 1, 1000, 2000, 5000, 7000, 402, 'Bandit Chief - Cast Low Blow (Phase 1)');

INSERT INTO creature_ai_scripts (id, command, datalong, datalong2, target_type, dataint, dataint3, dataint4, comments) VALUES
(101, 0, 1, 0, 0, 1, 0, 0, 'Bandit Lookout - Shout'),
(102, 47, 0, 0, 0, 0, 0, 0, 'Bandit Lookout - Flee'),
(301, 15, 1, 8, 1, 0, 0, 0, 'Bandit Hexer - Cast Wither'),
(302, 15, 2, 0, 0, 0, 0, 0, 'Bandit Hexer - Cast Mend'),
(401, 44, 1, 0, 0, 0, 0, 0, 'Bandit Chief - Enter Phase 1'),
(401, 10, 5, 10000, 0, 0, 4, 4, 'Bandit Chief - Summon a Rat'),
(401, 10, 5, 10000, 0, 0, 4, 4, 'Bandit Chief - Summon a Rat'),
(402, 15, 3, 0, 1, 0, 0, 0, 'Bandit Chief - Cast Low Blow');
