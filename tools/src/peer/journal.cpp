#include "peer/journal.hpp"

#include <ctime>
#include <utility>

#include "app/files.hpp"
#include "peer/peer_tuning.hpp"

namespace pawl::app {
namespace {

/// In UTC, so that the logs of all peers line up.
std::string time_stamp() { return date_text(std::time(nullptr)); }

}  // namespace

void Journal::say(JsonEvent event, const std::string& line) {
  log(std::move(event), line);
  keep(line);
}

void Journal::log(JsonEvent event, const std::string& line) const {
  if (!quiet_) {
    const std::string time = time_stamp();
    report_.say(event.text("time", time), time + ' ' + line);
  }
}

void Journal::add(const std::string& line) {
  if (!quiet_) {
    report_.say(line);
  }
  keep(line);
}

void Journal::warn(const std::string& message) {
  report_.warn(time_stamp() + ' ' + message);
  keep(message);
}

void Journal::finish(const JsonEvent& event, const std::string& line) {
  if (!std::exchange(quiet_, true)) {
    report_.say(event, time_stamp() + ' ' + line);
  }
}

void Journal::keep(const std::string& line) {
  if (notices_.size() == tuning::most_waiting_notices) {
    notices_.pop_front();
  }
  notices_.push_back(line);
}

}  // namespace pawl::app
