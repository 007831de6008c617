#include "match/snapshot_job.hpp"

#include <utility>

#include "match/match_tuning.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {

void SnapshotJob::start(Time now, const Simulation& state) {
  started_ = now;
  state_ = state;
  wanted_ = true;
  // With both policies, a system that has no threads does the work in `take`.
  const std::launch policy = expected_bytes_ <= tuning::quick_snapshot_bytes
                                 ? std::launch::deferred
                                 : std::launch::deferred | std::launch::async;
  saved_ = std::async(policy, [this] {
    const Bytes plain = state_->save();
    return Saved{plain.size(), compress_snapshot(plain)};
  });
}

std::optional<SnapshotJob::Result> SnapshotJob::take(Time now) {
  if (!busy() ||
      (now <= started_ + tuning::longest_job && saved_.wait_for(Duration(0)) == std::future_status::timeout)) {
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
