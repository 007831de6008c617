// The host's side: its followers' pledges, which keep anybody else from being elected, and changes to who votes.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "succession/calls.hpp"

namespace pawl::net {

class Lease {
 public:
  /// The former host loses its vote without delay.
  Lease(Time now, VoterId own, const Electorate& electorate, std::optional<VoterId> former_host);

  /// For every Call of this match. `plays` says whether the roster gives the caller a seat.
  void hear(Time now, const PublicKey& key, VoterId id, bool plays, const Call& call, const Electorate& electorate);
  /// Issues the next edition if one is due and safe, and says whether it did.
  bool review(Time now, Electorate& electorate, std::span<const Neighbour> roster);

  [[nodiscard]] bool held(Time now, const Electorate& electorate) const;
  /// A host that too few can hear must not keep those few from voting.
  [[nodiscard]] bool asks_pledges(Time now) const { return now < asks_until_; }
  [[nodiscard]] Duration longest_pledge() const;

 private:
  struct Backer {
    /// Unknown until it has called.
    std::optional<PublicKey> key{};
    /// Until when it is known to hear this host, and until when it cannot vote for another.
    Time hears_until{};
    Time bound_until{};
    Duration pledge{};
    Edition edition{};
    bool resigned = false;
    /// It has restarted under another id, or was the host.
    bool replaced = false;
  };

  /// The host agrees with itself, and one that has resigned can never vote against it.
  template <class Agrees>
  [[nodiscard]] bool half(const Electorate& electorate, Agrees agrees) const {
    return electorate.half([&](VoterId id) {
      const auto backer = backers_.find(id);
      return id == own_ || (backer != backers_.end() && (backer->second.resigned || agrees(backer->second)));
    });
  }
  [[nodiscard]] bool keeps_vote(Time now, VoterId id, std::span<const Neighbour> roster) const;
  [[nodiscard]] Electorate proposal(Time now, const Electorate& electorate, std::span<const Neighbour> roster) const;

  VoterId own_;
  /// The voters, and the players that are about to be.
  std::map<VoterId, Backer> backers_;
  Time asks_until_;
  Time next_review_{};
};

}  // namespace pawl::net
