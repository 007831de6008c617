// One recording as a window needs it. The reading and simulating happen on other threads, so no seek stalls the window.
#pragma once

#include <string>
#include <vector>

#include "app/context.hpp"
#include "pawl/replay/playback.hpp"
#include "screens/debug/exhibit.hpp"
#include "screens/replay/lookup.hpp"
#include "window/viewer.hpp"

namespace pawl::app {

class Reel {
 public:
  /// Throws InputError if this build can neither read nor simulate its frames.
  Reel(const Context& context, const Recording& recording, TickNumber first);

  /// Call it with the same tick until it says that the frames have been read. Throws CheckError on meeting damage.
  bool fetch(TickNumber tick);
  /// Moves to the frames that were fetched.
  void turn();
  /// Simulates towards the frames' tick, and says whether there is nothing left to do.
  bool simulate();
  /// Hands over the effects of the ticks that were passed over, and says whether there are none left to find.
  bool recall_into(render::Viewer& viewer);

  [[nodiscard]] TickNumber tick() const { return still_.current.tick; }
  /// With a world, if `simulate` has come within that many ticks. It lasts until the reel is next moved.
  [[nodiscard]] Exhibit exhibit(Fixed fraction, TickNumber slack) const;

 private:
  struct Still {
    Frame previous{};
    Frame current{};
    /// Those before the two, with only their effects.
    std::vector<Frame> passed{};
    bool after_seek = true;
  };

  struct Simulated {
    TickNumber tick = 0;
    std::optional<World> world{};
    std::string error{};
  };

  // Each has a playback of its own, and runs on its lookup's thread.
  Still read_still(TickNumber tick);
  Simulated read_world(TickNumber tick);
  std::vector<Frame> read_past(TickNumber tick, const std::atomic<bool>& outdated) const;

  const Context& context_;
  Recording recording_;
  std::optional<std::string> incompatibility_;
  FramePlayback frames_;
  std::optional<Playback> states_;
  Still still_;
  std::optional<Still> fetched_;
  Simulated simulated_;
  /// Where the last seek ended.
  TickNumber landing_ = 0;
  Lookup<Still> stills_{[this](TickNumber tick, const auto&) { return read_still(tick); }};
  Lookup<Simulated> worlds_{[this](TickNumber tick, const auto&) { return read_world(tick); }};
  Lookup<std::vector<Frame>> pasts_{
      [this](TickNumber tick, const auto& outdated) { return read_past(tick, outdated); }};
};

}  // namespace pawl::app
