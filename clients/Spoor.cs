// Sends a game's trace to `spoor listen`, or writes it to a file. Copy this file into your project.
// It needs nothing of Unity's. No call waits for Spoor, and none throws because Spoor is absent or slow.
//
//   var spoor = Spoor.Connect("unity");
//   spoor.Tree(Spoor.Node("Guard", "Selector", Spoor.Node("Chase"), Spoor.Node("Patrol")));
//   var at = transform.position;  // in FixedUpdate, for each agent
//   spoor.At(Time.fixedTimeAsDouble, name).Position(at.x, at.y, at.z).Heading(transform.eulerAngles.y)
//       .State("patrol").Status("Chase", Spoor.Status.Failure, "nobody in sight").Send();
//   spoor.Dispose();  // in OnApplicationQuit
//
// Give each agent an id of your own: Unity's instance ids change from run to run, and Unity 6.5 retires GetInstanceID.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Net.Sockets;
using System.Text;
using System.Threading;

public sealed class Spoor : IDisposable
{
    public enum Status { Idle, Running, Success, Failure, Skipped }

    /// <summary>Beyond this many waiting characters, lines are dropped. The trace says how many.</summary>
    const int MaxWaiting = 4000000;
    const int MaxCrowd = 10000;
    const int RetryMs = 1000;
    const int ClosingMs = 1000;

    readonly object gate = new object();
    /// <summary>The settings and the trees, with which each connection begins.</summary>
    readonly StringBuilder declarations = new StringBuilder();
    readonly StringBuilder waiting = new StringBuilder();
    readonly Func<Stream> open;
    readonly bool reconnects;
    readonly Thread writer;
    int declared;
    int untold;
    bool isClosing;

    /// <summary>How many lines found no room, because Spoor or the disk was slow.</summary>
    public long Dropped { get; private set; }

    /// <summary>Why nothing is being recorded, or null.</summary>
    public string Fault { get; private set; }

    /// <summary>It keeps trying, so Spoor may be started later. <c>preset</c> is "unity", "godot", "unreal" or null.</summary>
    public static Spoor Connect(string preset = null, string host = "127.0.0.1", int port = 7667) =>
        new Spoor(preset, true, () => new NetworkStream(new TcpClient(host, port).Client, true));

    public static Spoor ToFile(string path, string preset = null) =>
        new Spoor(preset, false, () => new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read));

    Spoor(string preset, bool reconnects, Func<Stream> open)
    {
        this.open = open;
        this.reconnects = reconnects;
        declarations.Append("{\"spoor\":{" + (preset == null ? "" : "\"preset\":" + Json(preset)) + "}}\n");
        writer = new Thread(Run) { IsBackground = true, Name = "Spoor" };
        writer.Start();
    }

    public sealed class TreeNode
    {
        internal string Text;
    }

    public static TreeNode Node(string name, string type = null, params TreeNode[] children) => new TreeNode
    {
        Text = "{\"name\":" + Json(name) + ",\"type\":" + Json(type) + ",\"children\":["
            + string.Join(",", Array.ConvertAll(children, child => child.Text)) + "]}",
    };

    /// <summary>Declares a behaviour tree, once. It is called as its root is.</summary>
    public void Tree(TreeNode root)
    {
        lock (gate) declarations.Append("{\"tree\":" + root.Text + "}\n");
    }

    /// <summary>Begins what is said of one agent at one time, in seconds.</summary>
    public Line At(double time, string id) => new Line(this, time).Set("id", id);

    /// <summary>Many agents at once, far more cheaply. <c>positions</c> has x, y and z for each in turn.</summary>
    public void Crowd(double time, string[] ids, float[] positions, float[] headings = null, string[] states = null)
    {
        var members = new List<int>(MaxCrowd);
        for (var i = 0; i < ids.Length && IsFinite(time); i++)
        {
            if (IsFinite(positions[3 * i] + positions[3 * i + 1] + positions[3 * i + 2] + (headings?[i] ?? 0))) members.Add(i);
            else At(time, ids[i]).Position(double.NaN, 0, 0).Send();
            if (members.Count == 0 || (members.Count < MaxCrowd && i < ids.Length - 1)) continue;
            var line = new StringBuilder("{\"t\":" + Json(time) + ",\"id\":" + Texts(members, ids));
            for (var axis = 0; axis < 3; axis++) line.Append(",\"" + "xyz"[axis] + "\":" + Floats(members, positions, 3, axis));
            if (headings != null) line.Append(",\"heading\":" + Floats(members, headings, 1, 0));
            if (states != null) line.Append(",\"state\":" + Texts(members, states));
            Enqueue(time, line.Append("}\n").ToString());
            members.Clear();
        }
    }

    static string Texts(List<int> members, string[] texts) => "[" + string.Join(",", members.ConvertAll(i => Json(texts[i]))) + "]";

    static string Floats(List<int> members, float[] values, int stride, int offset)
    {
        var bytes = new byte[4 * members.Count];
        Buffer.BlockCopy(members.ConvertAll(i => values[stride * i + offset]).ToArray(), 0, bytes, 0, bytes.Length);
        return "{\"f32\":\"" + Convert.ToBase64String(bytes) + "\"}";
    }

    public sealed class Line
    {
        readonly Spoor spoor;
        readonly double time;
        readonly StringBuilder text = new StringBuilder();
        readonly Dictionary<string, List<string>> lists = new Dictionary<string, List<string>>();
        bool isLost;

        internal Line(Spoor spoor, double time)
        {
            this.spoor = spoor;
            this.time = time;
            isLost = !IsFinite(time);
            text.Append("{\"t\":" + Json(time));
        }

        public Line Position(double x, double y, double z)
        {
            // Spoor would refuse such a line, and stop.
            if (!IsFinite(x + y + z)) return Event("bad-position", "Has no finite position");
            return Set("x", x).Set("y", y).Set("z", z);
        }

        public Line Heading(double heading) => Set("heading", heading);
        public Line State(string state) => Set("state", state);
        public Line Moving(bool wantsToMove) => Set("moving", wantsToMove);

        /// <summary>Any other value, such as one of the blackboard's: a number, a bool, a text or null.</summary>
        public Line Set(string name, object value)
        {
            text.Append(",").Append(Json(name)).Append(":").Append(Json(value));
            return this;
        }

        public Line Event(string type, string text = null) =>
            Add("event", "{\"type\":" + Json(type) + ",\"text\":" + Json(text) + "}");

        /// <summary>A node by its name, or by a path such as "Patrol/Move". Only changes are recorded.</summary>
        public Line Status(string node, Status status, string reason = null) =>
            Add("nodes", "[" + Json(node) + "," + Json(status) + "," + Json(reason) + "]");

        public Line LineTo(double x, double y, double z, string color = null, string category = null) =>
            Shape("line", "\"to\":" + Point(x, y, z), x + y + z, color, category);

        public Line ArrowTo(double x, double y, double z, string color = null, string category = null) =>
            Shape("arrow", "\"to\":" + Point(x, y, z), x + y + z, color, category);

        public Line Circle(double radius, string color = null, string category = null) =>
            Shape("circle", "\"radius\":" + Json(radius), radius, color, category);

        /// <summary>It faces as the agent does, and is <c>degrees</c> wide.</summary>
        public Line Cone(double radius, double degrees, string color = null, string category = null) =>
            Shape("cone", "\"radius\":" + Json(radius) + ",\"angle\":" + Json(degrees), radius + degrees, color, category);

        public Line Box(double x, double y, double z, double sizeX, double sizeY, double sizeZ, string color = null, string category = null) =>
            Shape("box", "\"at\":" + Point(x, y, z) + ",\"size\":" + Point(sizeX, sizeY, sizeZ), x + y + z + sizeX + sizeY + sizeZ, color, category);

        public Line Label(string text, string color = null, string category = null) =>
            string.IsNullOrEmpty(text) ? this : Shape("label", "\"text\":" + Json(text), 0, color, category);

        public void Send()
        {
            foreach (var list in lists) text.Append(",\"" + list.Key + "\":[" + string.Join(",", list.Value) + "]");
            if (!isLost) spoor.Enqueue(time, text.Append("}\n").ToString());
            isLost = true;
        }

        Line Shape(string type, string fields, double sum, string color, string category) => !IsFinite(sum) ? this :
            Add("shapes", "{\"type\":\"" + type + "\"," + fields + ",\"color\":" + Json(color) + ",\"category\":" + Json(category) + "}");

        Line Add(string name, string item)
        {
            if (!lists.ContainsKey(name)) lists[name] = new List<string>();
            lists[name].Add(item);
            return this;
        }
    }

    /// <summary>Gives what still waits a moment to get out.</summary>
    public void Dispose()
    {
        lock (gate)
        {
            isClosing = true;
            Monitor.Pulse(gate);
        }
        writer.Join(reconnects ? ClosingMs : Timeout.Infinite);
    }

    void Enqueue(double time, string line)
    {
        lock (gate)
        {
            if (isClosing) return;
            if (waiting.Length + line.Length > MaxWaiting)
            {
                Dropped++;
                untold++;
                return;
            }
            if (untold > 0) waiting.Append("{\"t\":" + Json(time) + ",\"event\":{\"type\":\"dropped\",\"lines\":" + untold + "}}\n");
            untold = 0;
            waiting.Append(line);
            Monitor.Pulse(gate);
        }
    }

    void Run()
    {
        for (; ; Thread.Sleep(RetryMs))
        {
            try
            {
                using (var stream = open()) Drain(stream);
                return;
            }
            catch (Exception error)
            {
                lock (gate)
                {
                    Fault = error.Message;
                    waiting.Length = declared = untold = 0;
                    isClosing |= !reconnects;
                    if (isClosing) return;
                }
            }
        }
    }

    void Drain(Stream stream)
    {
        Fault = null;
        for (var isLast = false; !isLast;)
        {
            string text;
            lock (gate)
            {
                while (waiting.Length == 0 && !isClosing) Monitor.Wait(gate);
                text = declarations.ToString(declared, declarations.Length - declared) + waiting;
                declared = declarations.Length;
                waiting.Length = 0;
                isLast = isClosing;
            }
            var bytes = Encoding.UTF8.GetBytes(text);
            stream.Write(bytes, 0, bytes.Length);
            stream.Flush();
        }
    }

    static bool IsFinite(double value) => !double.IsNaN(value) && !double.IsInfinity(value);

    static string Point(double x, double y, double z) => "[" + Json(x) + "," + Json(y) + "," + Json(z) + "]";

    static string Json(object value)
    {
        if (value == null) return "null";
        if (value is bool) return (bool)value ? "true" : "false";
        // The user's locale may have decimal commas.
        var text = Convert.ToString(value, CultureInfo.InvariantCulture);
        if (value is double || value is float) return IsFinite(Convert.ToDouble(value)) ? text : "null";
        if (value is int || value is uint || value is short || value is byte || value is decimal) return text;
        var quoted = new StringBuilder("\"");
        foreach (var each in text)
        {
            if (each < ' ' || each == '"' || each == '\\') quoted.Append("\\u" + ((int)each).ToString("x4"));
            else quoted.Append(each);
        }
        return quoted.Append('"').ToString();
    }
}
