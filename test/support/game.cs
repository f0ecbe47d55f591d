// A game for the C# client: game <port or file> <frames> <agents> [crowd]
using System;
using System.Globalization;
using System.Threading;

static class Game
{
    static void Main(string[] args)
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        int port;
        var spoor = int.TryParse(args[0], out port) ? Spoor.Connect("unity", port: port) : Spoor.ToFile(args[0], "unity");
        spoor.Tree(Spoor.Node("Guard", "Selector", Spoor.Node("Chase"), Spoor.Node("Patrol")));
        for (var frame = 0; frame < int.Parse(args[1]); frame++)
            for (var agent = 0; agent < int.Parse(args[2]); agent++)
            {
                var line = spoor.At(frame / 60.0, "Zoë \"" + agent + "\"").Position(frame / 20.0, 1, agent).Heading(90)
                    .State(frame < 30 ? "patrol" : "chase").Set("fear", 0.5f).Set("lost", double.NaN).Cone(8, 90, category: "sight");
                if (frame < 30) line.Status("Chase", Spoor.Status.Failure, "nobody in sight").Status("Patrol", Spoor.Status.Running);
                else line.Status("Chase", Spoor.Status.Running);
                if (frame == 30) line.Event("sight", "Sees an intruder");
                line.Send();
            }
        if (args.Length > 3)
            spoor.Crowd(1, new[] { "p", "lost", "q" }, new[] { 1, 2, 3, float.NaN, 0, 0, 4, 5, 6.5f }, states: new[] { "a", "b", "c" });
        spoor.Dispose();
        Console.WriteLine("dropped " + spoor.Dropped);
    }
}
