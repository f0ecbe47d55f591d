-- Alder Hollow: a small world that shows all seven formations.
-- Spawns and paths use CMaNGOS's tables, and templates use VMaNGOS's columns.
-- Heights are 0 because creatures stand on the ground file.
-- It has one mistake on purpose, which docs/tutorial.md finds and fixes.

SET @MAP := 900;

-- type 8 is a critter, and flags_extra 1024 a guard.
INSERT INTO creature_template (entry, name, speed_walk, type, flags_extra, ai_name) VALUES
(1, 'Keep Captain', 1, 7, 1024, ''),
(2, 'Keep Guard', 1, 7, 1024, 'EventAI'),
(3, 'Caravan Master', 1, 7, 0, ''),
(4, 'Pack Mule', 1, 1, 0, 'NullAI'),
(5, 'Grey Goose', 1.2, 8, 0, ''),
(6, 'Pack Leader', 1.3, 1, 0, 'EventAI'),
(7, 'Grey Wolf', 1.3, 1, 0, ''),
(8, 'Black Wolf', 1.3, 1, 0, ''),
(9, 'Huntsman', 1, 7, 0, ''),
(10, 'Hound', 1.2, 1, 0, ''),
(11, 'Elder', 0.8, 7, 0, ''),
(12, 'Acolyte', 1, 7, 0, ''),
(13, 'Reeve', 1, 7, 0, ''),
(14, 'Reaper', 1, 7, 0, ''),
(15, 'Hare', 1.2, 8, 0, ''),
(16, 'Hawk', 2.4, 1, 0, ''),
(17, 'Courier', 1, 7, 0, ''),
(18, 'Cook', 1, 7, 0, ''),
(19, 'Ranger', 1, 7, 0, '');

INSERT INTO creature (guid, id, map, position_x, position_y, position_z, orientation, spawndist, MovementType) VALUES
(10, 6, @MAP, 32, 66, 0, 0.5, 0, 0), -- Pack Leader
(11, 0, @MAP, 29, 67, 0, 0.5, 0, 0), -- Wolf, chosen by its group
(12, 0, @MAP, 29, 66, 0, 0.5, 0, 0), -- Wolf, chosen by its group
(13, 0, @MAP, 29, 65, 0, 0.5, 0, 0), -- Wolf, chosen by its group
(14, 0, @MAP, 30, 64, 0, 0.5, 0, 0), -- Wolf, chosen by its group
(15, 0, @MAP, 31, 63, 0, 0.5, 0, 0), -- Wolf, chosen by its group
(20, 3, @MAP, 80, 30, 0, 0.2, 0, 0), -- Caravan Master
(21, 4, @MAP, 77, 29, 0, 0.2, 0, 0), -- Pack Mule
(22, 4, @MAP, 74, 29, 0, 0.2, 0, 0), -- Pack Mule
(23, 4, @MAP, 71, 28, 0, 0.2, 0, 0), -- Pack Mule
(24, 4, @MAP, 68, 28, 0, 0.2, 0, 0), -- Pack Mule
(30, 13, @MAP, 62, 20, 0, 6.07, 0, 0), -- Reeve
(31, 14, @MAP, 60, 23, 0, 6.07, 0, 0), -- Reaper
(32, 14, @MAP, 60, 22, 0, 6.07, 0, 0), -- Reaper
(33, 14, @MAP, 59, 21, 0, 6.07, 0, 0), -- Reaper
(34, 14, @MAP, 59, 19, 0, 6.07, 0, 0), -- Reaper
(40, 5, @MAP, 47, 25, 0, 1.93, 0, 0), -- Grey Goose
(41, 5, @MAP, 46, 22, 0, 1.93, 0, 0), -- Grey Goose
(42, 5, @MAP, 47, 22, 0, 1.93, 0, 0), -- Grey Goose
(43, 5, @MAP, 48, 22, 0, 1.93, 0, 0), -- Grey Goose
(44, 5, @MAP, 49, 23, 0, 1.93, 0, 0), -- Grey Goose
(45, 5, @MAP, 50, 24, 0, 1.93, 0, 0), -- Grey Goose
(46, 5, @MAP, 50, 25, 0, 1.93, 0, 0), -- Grey Goose
(50, 1, @MAP, 116, 50, 0, 0.54, 0, 0), -- Keep Captain
(51, 2, @MAP, 113, 51, 0, 0.54, 0, 0), -- Keep Guard
(52, 2, @MAP, 113, 50, 0, 0.54, 0, 0), -- Keep Guard
(53, 2, @MAP, 113, 48, 0, 0.54, 0, 0), -- Keep Guard
(54, 2, @MAP, 114, 48, 0, 0.54, 0, 0), -- Keep Guard
(60, 9, @MAP, 112, 91, 0, 5.41, 0, 0), -- Huntsman
(61, 10, @MAP, 112, 94, 0, 5.41, 0, 0), -- Hound
(62, 10, @MAP, 111, 94, 0, 5.41, 0, 0), -- Hound
(63, 10, @MAP, 110, 93, 0, 5.41, 0, 0), -- Hound
(64, 10, @MAP, 109, 92, 0, 5.41, 0, 0), -- Hound
(70, 11, @MAP, 117, 24, 0, 5.18, 0, 0), -- Elder
(71, 12, @MAP, 118, 27, 0, 5.18, 0, 0), -- Acolyte
(72, 12, @MAP, 117, 27, 0, 5.18, 0, 0), -- Acolyte
(73, 12, @MAP, 116, 27, 0, 5.18, 0, 0), -- Acolyte
(74, 12, @MAP, 115, 26, 0, 5.18, 0, 0), -- Acolyte
(75, 12, @MAP, 114, 25, 0, 5.18, 0, 0), -- Acolyte
(76, 12, @MAP, 114, 24, 0, 5.18, 0, 0), -- Acolyte
(80, 15, @MAP, 12, 56, 0, 0, 5, 1), -- Hare
(81, 15, @MAP, 56, 14, 0, 0, 5, 1), -- Hare
(82, 15, @MAP, 146, 50, 0, 0, 5, 1), -- Hare
(83, 15, @MAP, 96, 94, 0, 0, 5, 1), -- Hare
(84, 2, @MAP, 75, 41, 0, 4.71, 0, 0), -- Keep Guard
(85, 2, @MAP, 85, 41, 0, 4.71, 0, 0), -- Keep Guard
(86, 16, @MAP, 60, 84, 16, 0, 0, 3), -- Hawk
(87, 19, @MAP, 14, 62, 0, 0, 0, 4), -- Ranger
(90, 17, @MAP, 80, 55, 0, 4.71, 0, 0), -- Courier
(91, 18, @MAP, 80, 57, 0, 0, 0, 0); -- Cook

INSERT INTO spawn_group (Id, Name, Type, MaxCount) VALUES
(1, 'Wolf pack', 0, 0),
(2, 'Caravan', 0, 0),
(3, 'Reapers', 0, 0),
(4, 'Geese', 0, 0),
(5, 'Captain and escort', 0, 0),
(6, 'Hunt', 0, 0),
(7, 'Procession', 0, 0),
(8, 'Hares', 0, 3); -- Three of the four burrows are in use

INSERT INTO spawn_group_spawn (Id, Guid, SlotId, Chance) VALUES
(1, 10, 0, 0),
(1, 11, 1, 0),
(1, 12, 2, 0),
(1, 13, 3, 0),
(1, 14, 4, 0),
(1, 15, 5, 50), -- A straggler, there half of the time
(2, 20, 0, 0),
(2, 21, 1, 0),
(2, 22, 2, 0),
(2, 23, 3, 0),
(2, 24, 4, 0),
(3, 30, 0, 0),
(3, 31, 1, 0),
(3, 32, 2, 0),
(3, 33, 3, 0),
(3, 34, 4, 0),
(4, 40, 0, 0),
(4, 41, 1, 0),
(4, 42, 2, 0),
(4, 43, 3, 0),
(4, 44, 4, 0),
(4, 45, 5, 0),
(4, 46, 6, 0),
(5, 50, 0, 0),
(5, 51, 1, 0),
(5, 52, 2, 0),
(5, 53, 3, 0),
(5, 54, 4, 0),
(6, 60, 0, 0),
(6, 61, 1, 0),
(6, 62, 2, 0),
(6, 63, 3, 0),
(6, 64, 4, 0),
(7, 70, 0, 0),
(7, 71, 1, 0),
(7, 72, 2, 0),
(7, 73, 3, 0),
(7, 74, 4, 0),
(7, 75, 5, 0),
(7, 76, 6, 0),
(8, 80, -1, 0),
(8, 81, -1, 0),
(8, 82, -1, 0),
(8, 83, -1, 0);

INSERT INTO spawn_group_entry (Id, Entry, MinCount, MaxCount, Chance) VALUES
(1, 7, 2, 0, 0), -- At least two grey wolves
(1, 8, 0, 2, 60); -- At most two black ones

INSERT INTO spawn_group_formation (Id, FormationType, FormationSpread, PathId, MovementType) VALUES
(1, 0, 2, 1, 2), -- Random
(2, 1, 3, 2, 2), -- Single file
(3, 2, 2, 3, 4), -- Side by side
(4, 3, 2, 4, 2), -- Like geese
(5, 4, 4, 5, 4), -- Fanned out behind
(6, 5, 4, 6, 2), -- Fanned out in front
(7, 6, 4, 7, 2); -- Circle the leader

INSERT INTO waypoint_path_name (PathId, Name) SELECT Id, CONCAT(Name, ' route') FROM spawn_group WHERE Id < 8;

-- Orientation 100 keeps the heading of travel.
INSERT INTO waypoint_path (PathId, Point, PositionX, PositionY, PositionZ, Orientation) VALUES
(1, 1, 32, 66, 0, 100), -- Wolf pack
(1, 2, 43, 72, 0, 100),
(1, 3, 47, 82, 0, 100),
(1, 4, 43, 92, 0, 100),
(1, 5, 32, 98, 0, 100),
(1, 6, 20, 96, 0, 100),
(1, 7, 12, 88, 0, 100),
(1, 8, 12, 77, 0, 100),
(1, 9, 20, 68, 0, 100),
(2, 1, 80, 30, 0, 100), -- Caravan
(2, 2, 95, 33, 0, 100),
(2, 3, 105, 43, 0, 100),
(2, 4, 109, 55, 0, 100),
(2, 5, 105, 68, 0, 100),
(2, 6, 94, 77, 0, 100),
(2, 7, 80, 80, 0, 100),
(2, 8, 65, 77, 0, 100),
(2, 9, 55, 67, 0, 100),
(2, 10, 51, 55, 0, 100),
(2, 11, 55, 42, 0, 100),
(2, 12, 66, 33, 0, 100),
(3, 1, 62, 20, 0, 100), -- Reapers
(3, 2, 76, 17, 0, 100),
(3, 3, 92, 14, 0, 100),
(4, 1, 47, 25, 0, 100), -- Geese
(4, 2, 44, 33, 0, 100),
(4, 3, 35, 37, 0, 100),
(4, 4, 25, 37, 0, 100),
(4, 5, 16, 33, 0, 100),
(4, 6, 13, 25, 0, 100),
(4, 7, 16, 17, 0, 100),
(4, 8, 25, 13, 0, 100),
(4, 9, 35, 13, 0, 100),
(4, 10, 44, 17, 0, 100),
(5, 1, 116, 50, 0, 100), -- Captain and escort
(5, 2, 126, 56, 0, 100),
(5, 3, 136, 62, 0, 100),
(5, 4, 146, 68, 0, 100),
(6, 1, 112, 91, 0, 100), -- Hunt
(6, 2, 117, 85, 0, 100),
(6, 3, 129, 82, 0, 100),
(6, 4, 141, 85, 0, 100),
(6, 5, 146, 91, 0, 100),
(6, 6, 141, 97, 0, 100),
(6, 7, 129, 100, 0, 100),
(6, 8, 117, 97, 0, 100),
(7, 1, 117, 24, 0, 100), -- Procession
(7, 2, 121, 16, 0, 100),
(7, 3, 131, 24, 0, 100),
(7, 4, 141, 16, 0, 100),
(7, 5, 145, 24, 0, 100),
(7, 6, 141, 32, 0, 100),
(7, 7, 131, 36, 0, 100),
(7, 8, 121, 32, 0, 100);

-- The caravan stops at the gate, and the others rest at each end of their lines.
UPDATE waypoint_path SET WaitTime = 6000 WHERE PathId = 2 AND Point = 1;
UPDATE waypoint_path SET WaitTime = 5000 WHERE PathId = 3 AND Point IN (1, 3);
UPDATE waypoint_path SET WaitTime = 5000 WHERE PathId = 5 AND Point IN (1, 4);

INSERT INTO creature_movement (Id, Point, PositionX, PositionY, PositionZ, Orientation, WaitTime) VALUES
(86, 1, 60, 84, 16, 100, 0), -- The hawk flies a smooth loop
(86, 2, 80, 96, 20, 100, 0),
(86, 3, 100, 86, 16, 100, 0),
(86, 4, 80, 78, 13, 100, 0),
(87, 1, 14, 62, 0, 3.14, 4000), -- The ranger walks out and back, and looks about at each end
(87, 2, 28, 56, 0, 100, 0),
(87, 3, 42, 48, 0, 4.71, 4000);
