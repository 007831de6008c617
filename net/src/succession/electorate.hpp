// Who votes. It changes by joint consensus, as in Raft (Ongaro and Ousterhout, 2014): for a while both the old and
// the new voters must agree, so any two electorates that could still elect somebody have a set in common.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

#include "pawl/net/key.hpp"

namespace pawl::net {

/// One round of voting. A voter has one vote in each, and a successor's epoch is the term that it won.
using Term = std::uint32_t;

/// One run of one peer. A peer that restarts has forgotten its votes and pledges, so it is another voter.
enum class VoterId : std::uint64_t {};

/// `run` is drawn at random by the peer. Nobody can choose one that gives another peer's id.
VoterId voter_id(const PublicKey& key, std::uint64_t run);

struct Voter {
  VoterId id{};
  bool in_old = true;
  bool in_new = true;

  friend bool operator==(const Voter&, const Voter&) = default;
};

/// Orders the electorates of one match.
struct Edition {
  /// In which the host that issued it was elected.
  Term term = 0;
  std::uint32_t number = 0;

  friend auto operator<=>(const Edition&, const Edition&) = default;
};

struct Electorate {
  Edition edition{};
  std::vector<Voter> voters{};

  [[nodiscard]] bool has(VoterId id) const {
    return std::any_of(voters.begin(), voters.end(), [&](const Voter& voter) { return voter.id == id; });
  }
  [[nodiscard]] bool changing() const {
    return std::any_of(voters.begin(), voters.end(), [](const Voter& voter) { return voter.in_old != voter.in_new; });
  }

  /// Enough to elect.
  template <class Agrees>
  [[nodiscard]] bool majority(Agrees agrees) const {
    return least_lead(agrees) > 0;
  }
  /// Enough to keep anybody else from being elected.
  template <class Agrees>
  [[nodiscard]] bool half(Agrees agrees) const {
    return !voters.empty() && least_lead(agrees) >= 0;
  }

  friend bool operator==(const Electorate&, const Electorate&) = default;

 private:
  /// Ayes less noes, in the set where that is least.
  template <class Agrees>
  [[nodiscard]] int least_lead(Agrees agrees) const {
    int old_lead = 0;
    int new_lead = 0;
    for (const Voter& voter : voters) {
      const int vote = agrees(voter.id) ? 1 : -1;
      old_lead += voter.in_old ? vote : 0;
      new_lead += voter.in_new ? vote : 0;
    }
    return std::min(old_lead, new_lead);
  }
};

}  // namespace pawl::net
