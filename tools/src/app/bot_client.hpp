#pragma once

#include <atomic>
#include <future>

#include "app/context.hpp"
#include "pawl/net/match.hpp"

namespace pawl::app {

/// A bot that joins a host on this machine, with a socket, a simulation and a thread of its own.
class BotClient {
 public:
  BotClient(const Context& context, const net::Address& host, std::string name, std::uint64_t seed);
  BotClient(const BotClient&) = delete;
  BotClient& operator=(const BotClient&) = delete;
  /// Abandons a match that is still going on.
  ~BotClient() { abandoned_ = true; }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Until its match is over. Throws what the match threw.
  Match::Finished wait() { return ending_.get(); }

 private:
  Match::Finished play(std::uint64_t seed);

  std::string name_;
  Match match_;
  std::atomic<bool> abandoned_ = false;
  /// Last, because its destructor waits for the thread that uses the rest.
  std::future<Match::Finished> ending_;
};

}  // namespace pawl::app
