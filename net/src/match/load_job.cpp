#include "match/load_job.hpp"

#include <utility>

#include "match/match_tuning.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

std::optional<Simulation> try_to_load(ByteView snapshot, const Game& game) try {
  return Simulation::load(snapshot, game);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

bool LoadJob::holds_back(Time now, const Client& client, const Game& game) {
  const std::optional<Bytes>& arrived = client.arrived_snapshot();
  if (busy() &&
      (now > started_ + tuning::longest_job || loading_.wait_for(Duration(0)) != std::future_status::timeout)) {
    loaded_ = loading_.get();
  }
  if (!arrived) {
    loaded_.reset();
  } else if (!busy() && !loaded_ && arrived->size() > tuning::quick_compressed_bytes) {
    started_ = now;
    loading_ = std::async([compressed = *arrived, rules = std::shared_ptr<const Game>(game.clone())] {
      Loaded loaded{expand_snapshot(compressed).value_or(Bytes{})};
      loaded.state = try_to_load(loaded.snapshot, *rules);
      return loaded;
    });
  }
  return busy();
}

std::optional<Simulation> LoadJob::load(const Bytes& snapshot, const Game& game) {
  std::optional<Loaded> loaded = std::exchange(loaded_, std::nullopt);
  return loaded && loaded->snapshot == snapshot ? std::move(loaded->state) : try_to_load(snapshot, game);
}

}  // namespace pawl::net
