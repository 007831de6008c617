// What a bot does while it has nobody to fight.
#pragma once

#include <optional>

#include "arena/bots/pilot.hpp"

namespace pawl::arena::bots {

class Errands {
 public:
  Errands(const Chart& chart, Random& random);

  /// An enemy was heard there, or seen there last.
  void report(const Situation& now, const Vector3& place);
  /// The pilot has been put to other use.
  void abandon() { kind_ = Kind::none; }
  /// Once a thought.
  Orders run(const Situation& now, Pilot& pilot, Random& random);

  /// It has lately found something to knock over.
  [[nodiscard]] bool is_amused(const Situation& now) const { return now.world.tick() < amused_until_; }

 private:
  enum class Kind : std::uint8_t {
    none,
    roam,
    hunt,
    climb,
    fetch,  ///< A pickup.
    wreck,  ///< Kicks the thing.
    lift,   ///< Picks the thing up.
    pelt,   ///< Throws its load at the thing.
  };

  [[nodiscard]] bool is_up_to_mischief() const { return kind_ >= Kind::wreck; }
  [[nodiscard]] bool has_news(const Situation& now) const { return now.world.tick() < news_until_; }
  [[nodiscard]] bool is_over(const Situation& now, const Pilot& pilot) const;
  void choose(const Situation& now, Pilot& pilot, Random& random);
  void begin(const Situation& now, Pilot& pilot, Kind kind, const Vector3& goal);
  void make_mischief(const Situation& now, Orders& orders);

  const Chart* chart_;
  Kind kind_ = Kind::none;
  TickNumber until_ = 0;
  /// Searches are dear, so one that fails is not followed by another at once.
  TickNumber next_choice_ = 0;
  /// The last choice led nowhere, so the next is left to chance.
  bool foiled_ = false;
  std::size_t pickup_ = 0;
  BodyId thing_;
  TickNumber amused_until_ = 0;
  /// High ground that it means to reach in this life, whatever comes between.
  std::optional<Vector3> summit_;
  Vector3 news_;
  TickNumber news_until_ = 0;
};

}  // namespace pawl::arena::bots
