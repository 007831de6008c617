// A window sees a frame many times, sees it again after a rollback, and leaps about in a replay. This picks the effects
// that are happening now, each once.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sound/cues.hpp"

namespace pawl::render::sound {

class Novelty {
 public:
  /// `seconds` have passed since the last call. The effects are those of the moment's frames.
  std::vector<const Effect*> pick(const Moment& moment, float seconds);

  /// The next frame does not follow from the last, so its effects are old.
  void cut() { latest_.reset(); }

 private:
  std::optional<TickNumber> latest_;
  /// Effects before this tick are old.
  TickNumber first_new_ = 0;
  /// The last tick at which each was seen.
  std::map<std::pair<ItemId, Effect::Kind>, TickNumber> seen_;
  /// The seconds of play by which it has lately outrun the fastest that is heard.
  float haste_ = 0;
};

}  // namespace pawl::render::sound
