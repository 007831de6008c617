// Brings the ticks that a winner has missed from a peer that has them, a batch at a time.
#pragma once

#include <optional>
#include <vector>

#include "succession/calls.hpp"
#include "succession/succession_tuning.hpp"

namespace pawl::net {

/// Whether `other` has the ticks that come next in `own`.
[[nodiscard]] inline bool extends(const LogExtent& other, const LogExtent& own) {
  return other.same_history(own) && other.first <= own.end && own.end < other.end &&
         other.end - own.end <= tuning::most_fetched_ticks;
}

/// The first batch of what is wanted; nothing if the log lacks any of it.
std::vector<LogPart> answer(const LogRequest& request, const TickLog& log);

class LogFetch {
 public:
  /// What to send to a source that extends the log, if anything is due.
  std::optional<LogRequest> ask(Time now, const PublicKey& source, const LogExtent& theirs, const LogExtent& own);
  /// Appends a batch once it is whole.
  void receive(const PublicKey& from, LogPart part, TickLog& log);

 private:
  PublicKey source_;
  std::optional<LogExtent> wanted_;
  /// Empty where one is missing.
  std::vector<Bytes> parts_;
  Time next_request_{};
};

}  // namespace pawl::net
