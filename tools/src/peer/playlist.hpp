#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/context.hpp"
#include "pawl/net/match.hpp"

namespace pawl::app {

/// The scenes that a host plays one after another. A client has an empty one, in case it inherits the match.
class Playlist {
 public:
  explicit Playlist(const Context& context) : context_(context) {}
  /// Reads them all now, so that a bad file cannot end a server hours later. With `from`, the first is a recording
  /// to take over. Throws InputError.
  Playlist(const Context& context, const std::vector<std::string>& names, bool repeat,
           std::optional<TickNumber> from = {});

  [[nodiscard]] const Simulation& first() const { return scenes_.front(); }
  [[nodiscard]] bool has_next() const { return repeat_ || next_ < scenes_.size(); }

  void note(const Match& match, const Match::Event& event);
  /// After every poll. On the host, it goes on from a scene that has reached its last tick, or ends the match.
  void steer(Match& match);

  // Each of these is for the host alone, waits for no more players than are here, and throws InputError.
  void play_next(Match& match);
  void play_again(Match& match);
  /// The list goes on afterwards.
  void play(Match& match, const std::string& name);

 private:
  const Simulation& take_next();
  void open(Match& match, const Simulation& scene, std::uint32_t most_awaited);

  const Context& context_;
  std::vector<Simulation> scenes_;
  bool repeat_ = false;
  std::size_t next_ = 0;
  /// As the match first had it.
  std::optional<std::uint32_t> players_;
  /// The start of the present scene. A peer that joined late never saw it.
  std::optional<Simulation> current_;
  std::optional<TickNumber> ended_at_;
};

}  // namespace pawl::app
