// Every way in which a peer's part comes to an end. All of them leave a whole recording.
#include <utility>

#include "match/session.hpp"

namespace pawl::net {

using Reason = Match::Finished::Reason;

void Session::leave() {
  leaving_ = true;
  if (host_) {
    host_->stop();
  } else {
    client_.leave(now());
  }
}

// A peer that has the whole match has lost nothing but the goodbye.
std::optional<Reason> Session::natural_end() const {
  const std::optional<Status>& status = client_.status();
  if (!status || !client_.has_state() || simulation()->tick() != status->open_tick ||
      (status->phase != Phase::ended && status->phase != Phase::stopped)) {
    return std::nullopt;
  }
  return status->phase == Phase::ended ? Reason::last_tick : Reason::host_stopped;
}

void Session::give_up(Time time, std::string message) {
  if (client_.ending()) {
    return;
  }
  end_reason_ = natural_end();
  if (!end_reason_) {
    failure_ = {.message = std::move(message)};
  }
  client_.leave(time);
}

void Session::conclude() {
  if (client_.ending() && !std::exchange(concluded_, true)) {
    const Ending& ending = *client_.ending();
    if (ending.kind == Ending::Kind::last_tick || ending.kind == Ending::Kind::host_stopped) {
      end_reason_ = ending.kind == Ending::Kind::last_tick ? Reason::last_tick : Reason::host_stopped;
    } else if (ending.kind != Ending::Kind::left) {
      failure_ = {explain(ending, client_.hello().build, host_address_), ending.kind == Ending::Kind::diverged};
    }
    if (simulation() != nullptr) {
      inquiries_.update(now(), client_, confirmed_, events_);
      inquiries_.close_all(events_);
      if (repaired_) {
        events_.emplace_back(*std::exchange(repaired_, std::nullopt));
      }
      confirmed_.end_scene();
      prediction_->finish();
    }
    if (simulation() != nullptr && !failure_) {
      events_.emplace_back(
          Match::Finished{simulation()->tick(), confirmed_.hash(), end_reason_.value_or(Reason::left)});
    }
  }
  // A host whose own part has ended well still serves those who are behind.
  if (failure_ && client_.done()) {
    host_.reset();
  }
  if (concluded_ && (!host_ || host_->done())) {
    hand_over_.leave(now());
  }
}

void Session::fail() {
  const Failure failure = *std::exchange(failure_, std::nullopt);
  if (failure.diverged) {
    throw CheckError(failure.message);
  }
  throw NetworkError(failure.message);
}

}  // namespace pawl::net
