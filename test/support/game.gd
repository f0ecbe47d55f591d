# A game for the GDScript client. GAME is "<port or file> <frames> <agents> [crowd]".
extends SceneTree

var args = OS.get_environment("GAME").split(" ")
var spoor = load("res://spoor.gd").new()
var frame = 0


func _initialize():
	root.add_child(spoor)
	if args[0].is_valid_integer():
		spoor.connect_to_spoor({"preset": "godot"}, "127.0.0.1", int(args[0]))
	else:
		spoor.write_to_file(args[0])
	spoor.tree({"name": "Guard", "type": "Selector", "children": ["Chase", "Patrol"]})


func _iteration(_delta):
	if frame == int(args[1]):
		if args.size() > 3:
			spoor.write_crowd(["p", "lost", "q"], [Vector3(1, 2, 3), Vector3(NAN, 0, 0), Vector3(4, 5, 6.5)], {"state": ["a", "b", "c"]})
		print("dropped ", spoor.dropped)
		quit()
	for agent in range(int(args[2]) if frame < int(args[1]) else 0):
		var patrolling = [["Chase", "failure", "nobody in sight"], ["Patrol", "running"]]
		spoor.write("Zoë \"%d\"" % agent, Vector3(frame / 20.0, 1, agent), {
			"state": "patrol" if frame < 30 else "chase", "fear": 0.5, "lost": NAN,
			"nodes": patrolling if frame < 30 else [["Chase", "running"]],
			"event": {"type": "sight", "text": "Sees an intruder"} if frame == 30 else null,
			"shapes": [{"type": "cone", "radius": 8, "angle": 90, "category": "sight", "color": Color(1, 0, 0)}]})
	frame += 1
