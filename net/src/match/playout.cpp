#include "match/playout.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration unwatched_after = 1s;
constexpr std::size_t max_frames = 32;
/// So that the samples span a second or more at any frame rate.
constexpr Duration sample_gap = 8ms;
/// Covers the samples that the bound leaves out on a steady link.
constexpr Duration safety = 4ms;

}  // namespace

void Playout::add(Time now, const Simulation& simulation) {
  if (viewed_ && now - *viewed_ > unwatched_after) {
    *this = {};
  }
  if (viewed_) {
    keep(simulation);
  }
}

void Playout::keep(const Simulation& simulation) {
  if (frames_.size() == max_frames) {
    spare_ = std::move(frames_.front());
    frames_.pop_front();
  }
  simulation.present(frames_.emplace_back(std::exchange(spare_, {})));
}

void Playout::steer(Time now, TickRate rate) {
  const Duration age = now - rate.duration_of(frames_.back().tick);
  if (frames_.size() == 1) {
    age_ = {};  // Nothing has moved yet, and the wait for the start says nothing about the link.
    delay_ = {};
    sampled_.reset();
  }
  if (!sampled_ || now - *sampled_ >= sample_gap) {
    sampled_ = now;
    age_.add(age);
  }
  delay_.follow(now, *age_.value() + safety);
  delay_.raise_to(age);  // After running dry, go on from where the picture stopped.
}

Match::View Playout::view(Time now, const Simulation& simulation) {
  viewed_ = now;
  if (frames_.empty()) {
    keep(simulation);
  }
  const TickRate rate{simulation.world().definition().tick_rate};
  const auto time_of = [&](const Frame& frame) { return rate.duration_of(frame.tick); };
  steer(now, rate);
  shown_ = std::clamp(std::max(shown_, now - *delay_.value()), time_of(frames_.front()), time_of(frames_.back()));
  while (frames_.size() > 2 && time_of(frames_[1]) <= shown_) {
    spare_ = std::move(frames_.front());
    frames_.pop_front();
  }
  if (frames_.size() == 1) {
    return {&frames_.front(), &frames_.front(), 1};
  }
  const Duration start = time_of(frames_[0]);
  return {&frames_[0], &frames_[1], Fixed((shown_ - start).count()) / (time_of(frames_[1]) - start).count()};
}

}  // namespace pawl::net
