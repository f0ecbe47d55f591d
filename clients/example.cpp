// Two guards patrol for twenty seconds. One gets stuck after five, which Spoor reports as a stall.
//
//   spoor listen -o guards.spoor
//   g++ -std=c++17 example.cpp -o example && ./example [port]
//   spoor check guards.spoor
#include <algorithm>
#include <cstdlib>

#include "spoor.hpp"

int main(int argc, char** argv) {
  spoor::Trace trace;
  if (!(argc > 1 ? trace.connect(static_cast<std::uint16_t>(std::atoi(argv[1]))) : trace.connect())) {
    std::fputs("Cannot connect. Is \"spoor listen\" running?\n", stderr);
    return 1;
  }
  trace.settings(spoor::Object().set("title", "Two guards").set("unit", "m").set("rate", 20));

  const std::vector<spoor::Object> candidates = {
      spoor::Object().set("name", "patrol").set("score", 0.4).set("source", "example.cpp:21"),
      spoor::Object().set("name", "chase").set("blocked", "no enemy in sight"),
  };
  const std::vector<spoor::Object> sight = {spoor::Object().set("type", "circle").set("radius", 6)};

  for (int frame = 0; frame <= 400; frame++) {
    const double seconds = frame / 20.0;
    for (const int guard : {1, 2}) {
      const double walked = 2 * (guard == 2 ? std::min(seconds, 5.0) : seconds);
      trace.write(spoor::line(seconds, guard, walked, 4.0 * guard)
                      .set("name", guard == 2 ? "Guard \"Lefty\"" : "Guard")
                      .set("state", "patrol")
                      .set("moving", true)
                      .set("stamina", 100 - seconds)
                      .set("candidates", candidates)
                      .set("shapes", sight));
    }
    if (!trace.flush()) return 1;
  }
}
