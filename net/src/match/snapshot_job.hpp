#pragma once

#include <future>
#include <optional>

#include "pawl/net/transport.hpp"
#include "pawl/sim/simulation.hpp"

namespace pawl::net {

/// Saves and compresses one state at a time. A large one is left to a thread, so that the match goes on meanwhile.
class SnapshotJob {
 public:
  struct Result {
    TickNumber tick = 0;
    Bytes compressed{};
  };

  /// The size of a snapshot of this scene, by which the next is judged.
  void expect(std::size_t bytes) { expected_bytes_ = bytes; }

  [[nodiscard]] bool busy() const { return state_.has_value(); }
  /// Requires that it is not busy.
  void start(Time now, const Simulation& state);
  /// Waits only after tuning::longest_job. Throws InputError if the state was too large to share.
  std::optional<Result> take(Time now);
  /// What is under way will not be given.
  void cancel() { wanted_ = false; }

 private:
  struct Saved {
    std::size_t plain_bytes = 0;
    Bytes compressed{};
  };

  std::size_t expected_bytes_ = 0;
  Time started_{};
  bool wanted_ = false;
  /// The thread only reads it. It is made and destroyed here, so the pages that it shares are never written.
  std::optional<Simulation> state_;
  /// Destroyed first, which waits for the thread.
  std::future<Saved> saved_;
};

}  // namespace pawl::net
