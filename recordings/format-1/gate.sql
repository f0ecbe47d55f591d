-- A patrol of three, and a wolf that howls when it is hurt.
INSERT INTO creature_template (entry, name, level_min, level_max, health_min, health_max, ai_name) VALUES
(1, 'Warden', 10, 10, 300, 300, ''),
(2, 'Wolf', 8, 8, 200, 200, 'EventAI');

INSERT INTO creature (guid, id, map, position_x, position_y, position_z, spawntimesecsmin, spawntimesecsmax, spawndist) VALUES
(1, 1, 1, 4, 4, 0, 30, 30, 0),
(2, 1, 1, 3, 4, 0, 30, 30, 0),
(3, 1, 1, 2, 4, 0, 30, 30, 0),
(4, 2, 1, 20, 20, 0, 30, 30, 0);

INSERT INTO spawn_group (Id, Name, Type) VALUES (1, 'Gate watch', 0);
INSERT INTO spawn_group_spawn (Id, Guid, SlotId) VALUES (1, 1, 0), (1, 2, 1), (1, 3, 2);
INSERT INTO spawn_group_formation (Id, FormationType, FormationSpread, PathId, MovementType) VALUES (1, 1, 2, 1, 2);
INSERT INTO waypoint_path (PathId, Point, PositionX, PositionY, PositionZ, Orientation) VALUES
(1, 1, 4, 4, 0, 100),
(1, 2, 19, 4, 0, 100),
(1, 3, 19, 9, 0, 100),
(1, 4, 4, 9, 0, 100);

INSERT INTO creature_ai_events (id, creature_id, event_type, event_chance, event_param1, action1_script, comment) VALUES
(1, 2, 2, 100, 60, 1, 'Wolf - Howl at 60% Health');
INSERT INTO creature_ai_scripts (id, command, datalong, comments) VALUES (1, 15, 1, 'Wolf - Cast Howl');
