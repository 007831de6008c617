#pragma once

#include <future>
#include <optional>

#include "pawl/sim/simulation.hpp"
#include "protocol/client.hpp"

namespace pawl::net {

/// Loads a large snapshot on a thread before the client gives it out, so that the caller's loop goes on meanwhile.
class LoadJob {
 public:
  /// Whether the client's snapshot should be left where it is for now.
  bool holds_back(Time now, const Client& client, const Game& game);
  [[nodiscard]] bool busy() const { return loading_.valid(); }
  /// What the thread made of these bytes, or else their state, loaded now. Nothing if they are invalid.
  std::optional<Simulation> load(const Bytes& snapshot, const Game& game);

 private:
  struct Loaded {
    Bytes snapshot{};
    std::optional<Simulation> state{};
  };

  std::future<Loaded> loading_;
  Time started_{};
  std::optional<Loaded> loaded_;
};

}  // namespace pawl::net
