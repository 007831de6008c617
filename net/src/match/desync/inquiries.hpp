#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "match/confirmed.hpp"
#include "match/desync/report.hpp"
#include "protocol/client.hpp"

namespace pawl::net {

/// Takes each verdict to its report: shows this peer's state to the other party, and waits for that party's.
class Inquiries {
 public:
  explicit Inquiries(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Call it before the client's next snapshot replaces the states in question.
  void update(Time now, Client& client, Confirmed& confirmed, Events& events);
  /// Reports what is known so far.
  void close_all(Events& events);
  /// This peer was the odd one, and has yet to say so.
  [[nodiscard]] bool own_is_open() const;

 private:
  struct Inquiry {
    DesyncCase desync{};
    PublicKey other{};
    Time deadline{};
  };

  void open(Time now, const Client& client, const Verdict& verdict, const Evidence& own);
  void hear(const Testimony& testimony, Events& events);
  void close_oldest(Events& events);

  std::filesystem::path folder_;
  /// In order of deadline.
  std::deque<Inquiry> open_;
};

}  // namespace pawl::net
