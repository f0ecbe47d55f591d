# Sends a game's trace to `spoor listen`, or writes it to a file. Add this script as an autoload named Spoor.
# No call waits for Spoor, and none fails because Spoor is absent or slow.
#
#   Spoor.connect_to_spoor()
#   Spoor.tree({"name": "Guard", "type": "Selector", "children": ["Chase", "Patrol"]})
#   Spoor.write(name, global_transform.origin, {  # in _physics_process, for each agent
#       "heading": rotation.y, "state": "patrol", "moving": true,
#       "nodes": [["Chase", "failure", "nobody in sight"], ["Patrol", "running"]],
#       "shapes": [{"type": "cone", "radius": 8, "angle": 90}]})
#
# It is written for both Godot 3 and 4, so what differs between them is called by name.
extends Node

# Beyond this many waiting bytes, lines are dropped. The trace says how many.
const MAX_WAITING = 4000000
const MAX_CROWD = 10000
const RETRY_SECONDS = 1.0

# How many lines found no room, because Spoor was slow.
var dropped = 0

var _is_godot_4 = Engine.get_version_info().major >= 4
# The settings and the trees, with which each connection begins.
var _declarations = []
var _waiting = []
var _waiting_bytes = 0
var _untold = 0
var _address = null
var _peer = null
var _retry_in = 0.0
var _file = null


# It keeps trying, so Spoor may be started later. For a 2D game, give {"handedness": "left", "unit": "px"}.
func connect_to_spoor(settings = {"preset": "godot"}, host = "127.0.0.1", port = 7667):
	close()
	_declarations = [_settings_line(settings)]
	_address = [host, port]
	_dial()


# Returns whether the file has opened.
func write_to_file(path, settings = {"preset": "godot"}):
	close()
	if _is_godot_4:
		# Godot 3 would not compile a script that names FileAccess.
		var opener = GDScript.new()
		opener.source_code = "func open(path):\n\treturn FileAccess.open(path, FileAccess.WRITE)\n"
		opener.reload()
		_file = opener.new().open(path)
	else:
		var file = ClassDB.call("instance", "_File")
		if file.open(path, 2) == OK:
			_file = file
	_put(_settings_line(settings))
	return _file != null


# Declares a behaviour tree, once. It is called as its root is.
func tree(root):
	var line = _json({"tree": root})
	_declarations.append(line)
	_put(line)


# One agent at this physics frame. `at` is a Vector3 or a Vector2. `fields` are any others that a trace can have.
func write(id, at, fields = {}):
	var line = {"tick": Engine.get_physics_frames(), "id": str(id)}
	var length = at.length()
	if is_nan(length) or is_inf(length):
		# Spoor would refuse such a line, and stop.
		line["event"] = "bad-position"
	else:
		line["x"] = at.x
		line["y"] = at.y
		if at is Vector3:
			line["z"] = at.z
		for key in fields:
			line[key] = fields[key]
	_offer(line)


# Many agents at once, far more cheaply. `places` are Vector3s or Vector2s. A field is a list, or one value for all.
func write_crowd(ids, places, fields = {}):
	for from in range(0, ids.size(), MAX_CROWD):
		var members = []
		for i in range(from, min(from + MAX_CROWD, ids.size())):
			if is_nan(places[i].length()) or is_inf(places[i].length()):
				write(ids[i], places[i])
			else:
				members.append(i)
		var line = {"tick": Engine.get_physics_frames(), "id": _picked(ids, members)}
		for axis in range(3 if places[0] is Vector3 else 2):
			var floats = StreamPeerBuffer.new()
			for i in members:
				floats.put_float(places[i][axis])
			line["xyz"[axis]] = {"f32": Marshalls.raw_to_base64(floats.data_array)}
		for key in fields:
			line[key] = _picked(fields[key], members) if fields[key] is Array else fields[key]
		if members.size() > 0:
			_offer(line)


func _picked(values, members):
	var picked = []
	for i in members:
		picked.append(values[i])
	return picked


func _offer(line):
	if _waiting_bytes > MAX_WAITING:
		dropped += 1
		_untold += 1
		return
	if _untold > 0:
		_put(_json({"tick": line["tick"], "event": {"type": "dropped", "lines": _untold}}))
		_untold = 0
	_put(_json(line))


func close():
	if _peer != null:
		_send()
		_peer.disconnect_from_host()
	if _file != null:
		_file.close()
	_file = null
	_address = null
	_hang_up()


func _process(delta):
	if _peer != null:
		_send()
	elif _address != null:
		_retry_in -= delta
		if _retry_in <= 0:
			_dial()


func _exit_tree():
	close()


func _settings_line(settings):
	var all = settings.duplicate()
	all["rate"] = Engine.get("physics_ticks_per_second" if _is_godot_4 else "iterations_per_second")
	return _json({"spoor": all})


func _dial():
	_peer = StreamPeerTCP.new()
	if _peer.connect_to_host(_address[0], _address[1]) != OK:
		_hang_up()
	for line in _declarations:
		_put(line)


func _hang_up():
	_peer = null
	_waiting = []
	_waiting_bytes = 0
	_untold = 0
	_retry_in = RETRY_SECONDS


func _put(line):
	var text = line + "\n"
	if _file != null:
		_file.store_string(text)
	elif _peer != null:
		var bytes = text.to_utf8_buffer() if _is_godot_4 else text.to_utf8()
		_waiting.append(bytes)
		_waiting_bytes += bytes.size()


# Hands the socket as much as it takes at once.
func _send():
	if _is_godot_4:
		_peer.poll()
	var status = _peer.get_status()
	if status == StreamPeerTCP.STATUS_CONNECTING:
		return
	var is_sound = status == StreamPeerTCP.STATUS_CONNECTED
	while is_sound and _waiting.size() > 0:
		var bytes = _waiting[0]
		var result = _peer.put_partial_data(bytes)
		is_sound = result[0] == OK
		_waiting_bytes -= result[1]
		if result[1] < bytes.size():
			_waiting[0] = bytes.slice(result[1]) if _is_godot_4 else bytes.subarray(result[1], -1)
			break
		_waiting.pop_front()
	if not is_sound:
		_hang_up()


func _json(value):
	var parts = []
	match typeof(value):
		TYPE_NIL:
			return "null"
		TYPE_BOOL:
			return "true" if value else "false"
		TYPE_VECTOR2:
			return _json([value.x, value.y])
		TYPE_VECTOR3:
			return _json([value.x, value.y, value.z])
		TYPE_COLOR:
			return _json("#" + value.to_html(false))
		TYPE_ARRAY:
			for item in value:
				parts.append(_json(item))
			return "[" + _joined(parts) + "]"
		TYPE_DICTIONARY:
			for key in value:
				parts.append(_json(str(key)) + ":" + _json(value[key]))
			return "{" + _joined(parts) + "}"
	if value is int or value is float:
		return "null" if is_nan(value) or is_inf(value) else str(value)
	return "\"" + str(value).json_escape() + "\""


func _joined(parts):
	var text = ""
	for part in parts:
		text += part if text == "" else "," + part
	return text
