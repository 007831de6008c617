#pragma once

#include <map>
#include <set>
#include <vector>

#include "pawl/net/match.hpp"

namespace pawl::net {

/// Turns the shorter way round. Over one tick, a straight blend cannot be told from an even turn.
Pose blend(const Pose& from, const Pose& to, Fixed fraction);

/// Hides rollbacks from the eye. An item stays where it was last shown, and the offset from there to where it truly
/// is dies away. Its own motion is never delayed.
class Corrections {
 public:
  /// A rollback has made or unmade this frame. What it teleports is cut to its place, not slid there.
  void note_teleports(const Frame& frame);
  /// `revised` is the moment that was last shown, in the frames that a rollback has made since.
  void absorb(const Match::View& revised);
  /// Remembers what is shown now, and adds the offsets to both frames.
  void apply(Time now, Frame& previous, Frame& current, Fixed fraction);

 private:
  struct Placed {
    ItemId id{};
    Pose pose{};
  };

  static std::vector<Placed> place(const Match::View& view);
  void decay(Duration elapsed);

  /// Without offsets, in order of id.
  std::vector<Placed> shown_;
  Time shown_at_{};
  /// The position is added, and the rotation turns the item about its own origin.
  std::map<ItemId, Pose> offsets_;
  std::set<ItemId> teleported_;
};

}  // namespace pawl::net
