#include "match/snapshot_job.hpp"

#include <utility>

#include "match/match_tuning.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {

void SnapshotJob::start(const Simulation& state) {
  state_ = state;
  wanted_ = true;
  // Where no thread can be had, the second policy falls back on the first.
  const std::launch policy = expected_bytes_ <= tuning::quick_snapshot_bytes
                                 ? std::launch::deferred
                                 : std::launch::deferred | std::launch::async;
  saved_ = std::async(policy, [this] {
    const Bytes plain = state_->save();
    return Saved{plain.size(), compress_snapshot(plain)};
  });
}

std::optional<SnapshotJob::Result> SnapshotJob::take() {
  if (!busy() || saved_.wait_for(Duration(0)) == std::future_status::timeout) {
    return std::nullopt;
  }
  saved_.wait();
  const TickNumber tick = state_->tick();
  state_.reset();
  Saved saved = saved_.get();
  if (!wanted_) {
    return std::nullopt;
  }
  expected_bytes_ = saved.plain_bytes;
  return Result{tick, std::move(saved.compressed)};
}

}  // namespace pawl::net
