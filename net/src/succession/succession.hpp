// Who hosts a match, and who is next. docs/succession.md has the design.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "succession/calls.hpp"
#include "succession/lease.hpp"
#include "succession/log_fetch.hpp"

namespace pawl::net {

struct Letter {
  /// Over a link that this peer dials, or over the one on which the other has called.
  enum class Way : std::uint8_t { dial, back };

  PublicKey to{};
  Way way = Way::dial;
  Bytes bytes{};
};

/// One peer's part. It has no socket or clock, and knows others by their keys.
class Succession {
 public:
  using Change = std::variant<Follow, TakeOver, Deposed, NewMatch, GiveUp>;

  /// `run` must differ each time that a peer starts. The log must outlive this.
  Succession(const PublicKey& key, std::uint64_t run, TickLog& log);

  void host(Time now, Epoch epoch);
  void join(const PublicKey& host);
  void set_roster(std::vector<Neighbour> roster) { roster_ = std::move(roster); }
  /// Somebody whom this peer never dialled has reached it.
  void note_open() { open_ = true; }

  /// `way` is the sender's.
  void receive(Time now, const PublicKey& from, Letter::Way way, ByteView payload);
  void update(Time now);
  [[nodiscard]] Time next_update() const;
  /// Nothing happens after it.
  void resign(Time now);

  std::vector<Letter> take_letters() { return std::exchange(letters_, {}); }
  std::vector<Change> take_changes() { return std::exchange(changes_, {}); }

  [[nodiscard]] bool may_close(Time now) const { return reign_ && reign_->serves && has_lease(now); }
  [[nodiscard]] bool seeking() const { return seeking_; }
  [[nodiscard]] MatchId match() const { return match_; }
  [[nodiscard]] const Electorate& electorate() const { return electorate_; }
  [[nodiscard]] const std::vector<Neighbour>& roster() const { return roster_; }
  /// From the roster or a referral.
  [[nodiscard]] const Neighbour* find(const PublicKey& key) const;

 private:
  /// The newest from another peer.
  struct Contact {
    std::uint64_t run = 0;
    VoterId id{};
    std::optional<Call> call{};
    Time called{};
    bool unanswered = false;
    std::optional<Reply> reply{};
    Time replied{};
    std::optional<Duration> round_trip{};
  };

  /// Of this peer, from its election on.
  struct Reign {
    Epoch epoch{};
    Time began{};
    Lease lease;
    LogFetch fetch{};
    bool serves = false;
  };

  /// The host that this peer's client talks to.
  struct Server {
    PublicKey key{};
    /// Both are unknown until the first host has answered.
    std::optional<VoterId> id{};
    std::optional<Epoch> epoch{};
  };

  // succession.cpp: calling and replying.
  Contact* contact(const PublicKey& key, const Stance& stance);
  void handle(Time now, const PublicKey& from, Call& call);
  void handle(Time now, const PublicKey& from, const LogRequest& request);
  [[nodiscard]] Stance stance(Time now, const Stance* theirs) const;
  [[nodiscard]] Call call_to(Time now, const PublicKey& key) const;
  void send_calls(Time now);
  void send_replies(Time now);

  // following.cpp: finding a host, and pledging to it.
  void handle(Time now, const PublicKey& from, Reply& reply);
  void enter_match(MatchId match);
  void learn(Time now, const Stance& stance);
  void follow(Time now, const PublicKey& host, const Contact& contact);
  void search(Time now);

  // election.cpp: voting, standing and reigning.
  [[nodiscard]] bool is_free(Time now) const { return !reign_ && now >= bound_until_; }
  [[nodiscard]] bool has_lease(Time now) const { return reign_ && reign_->lease.held(now, electorate_); }
  [[nodiscard]] bool plays(const PublicKey& key) const;
  [[nodiscard]] static bool calls(Time now, const Contact& contact);
  [[nodiscard]] static bool replies(Time now, const Contact& contact);
  [[nodiscard]] Duration round(Time now) const;
  /// That a caller has, if it is a member and its word is fresh.
  [[nodiscard]] std::optional<LogExtent> log_of(Time now, const PublicKey& key, const Contact& caller) const;
  [[nodiscard]] bool could_host() const;
  [[nodiscard]] bool is_behind(Time now) const;
  [[nodiscard]] int rounds_to_yield(Time now) const;
  void vote(Term term, const std::optional<PublicKey>& choice);
  void consider_vote(Time now, const PublicKey& candidate, const Reply& reply);
  void consider_standing(Time now);
  void stand(Time now, Term term);
  void count_votes(Time now);
  void rule(Time now);
  [[nodiscard]] bool fetch_log(Time now);
  void begin_match(Time now, Epoch epoch);
  void step_down();
  /// Why nobody has been elected.
  [[nodiscard]] GiveUp::Reason obstacle(Time now) const;

  PublicKey key_;
  std::uint64_t run_;
  VoterId id_;
  TickLog& log_;
  std::vector<Neighbour> roster_;
  std::optional<Neighbour> referral_;
  std::map<PublicKey, Contact> contacts_;
  bool open_ = false;
  bool over_ = false;

  MatchId match_{};
  Electorate electorate_;
  Term term_ = 0;
  /// Whom this peer voted for in that term, and the last term before its votes began to go there.
  std::optional<PublicKey> choice_;
  Term term_before_choice_ = 0;

  std::optional<Server> server_;
  /// Whom the pledge is for: the server, or a winner that does not serve yet.
  std::optional<PublicKey> leader_;
  std::optional<VoterId> leader_id_;
  Pledge pledge_;
  Time bound_until_{};
  /// Until then the leader is known to have its lease, and nobody else's claims are believed.
  Time trusts_until_{};
  Time suspects_from_{};

  bool seeking_ = false;
  Duration searched_{};
  /// An election is under way, which is worth waiting longer for.
  bool hopeful_ = false;
  std::optional<Time> electable_since_;
  Time stands_from_{};
  /// While this peer stands.
  std::optional<std::set<VoterId>> votes_;
  std::optional<Reign> reign_;

  std::optional<Time> updated_;
  Time next_call_{};
  Time next_log_answer_{};
  bool said_free_ = false;
  /// Every caller gets a Reply at once.
  bool news_ = false;
  std::vector<Letter> letters_;
  std::vector<Change> changes_;
};

}  // namespace pawl::net
