#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "protocol/feeder.hpp"
#include "protocol/peer_inputs.hpp"
#include "wire/notes.hpp"

namespace pawl::net {

/// The host's end of the conversation with one peer, from its Hello to the last Goodbye.
class Member {
 public:
  /// It is expected, and nothing is sent until it is greeted.
  Member(bool local, Seats seats, bool active);

  /// For a Hello of another run or attempt than before. `open_visit` must follow.
  void greet(Time now, const Hello& hello, Seats seats, std::uint32_t visit);
  /// Numbers everything anew. The peer then wants a feed.
  void open_visit(std::uint32_t visit, TickRate rate, Welcome::Reason reason);
  /// It is answered where it was last heard.
  void heard_on(PeerId peer);

  /// None until it is greeted.
  [[nodiscard]] std::optional<Run> run() const { return run_; }
  [[nodiscard]] std::uint32_t attempt() const { return attempt_; }
  [[nodiscard]] Time greeted_at() const { return greeted_at_; }
  /// The peer may not have heard of the visit after this one yet.
  [[nodiscard]] bool had_visit(std::uint32_t visit) const { return run_ && first_visit_ <= visit && visit <= visit_; }
  [[nodiscard]] Header header(Epoch epoch) const { return {epoch, visit_, feeds_}; }
  [[nodiscard]] PeerId peer() const { return peer_; }
  [[nodiscard]] const Link& link() const { return link_; }

  void receive(Time now, std::uint32_t feed, Message message);
  /// What to send now. `closing_time` is that of the open tick.
  std::vector<Message> speak(Time now, Status status, Time closing_time, Duration chunk_gap);
  [[nodiscard]] Time next_send() const;

  // Playing

  [[nodiscard]] Seats seats() const { return seats_; }
  /// Its intents go into the ticks.
  [[nodiscard]] bool active() const { return active_ && !goodbye_; }
  void set_active(bool active) { active_ = active; }
  [[nodiscard]] bool has_input(TickNumber tick) const { return inputs_.has_input(seats_, tick); }
  /// For every tick. Unless it is paused, adds its intents for its own seats and for `bot_seats`.
  void close(TickNumber number, Seats bot_seats, Tick& tick);

  // Its feed

  /// Why it waits for a snapshot, if it does.
  [[nodiscard]] std::optional<Welcome::Reason> want() const { return goodbye_ ? std::nullopt : want_; }
  void set_want(Welcome::Reason reason) { want_ = want_.value_or(reason); }
  /// Fills in whom the Welcome is for, and why.
  Feeder& start_feed(Welcome welcome, const Parcel& compressed);
  /// Null until it has one, and once it is dismissed.
  Feeder* feeder() { return feeder_ ? &*feeder_ : nullptr; }
  [[nodiscard]] const Feeder* feeder() const { return feeder_ ? &*feeder_ : nullptr; }
  /// It has a feed whose hashes count.
  [[nodiscard]] bool in_step() const { return feeder_ && !sentence_; }
  [[nodiscard]] bool loaded() const { return in_step() && feeder_->loaded(); }
  [[nodiscard]] bool confirmed(TickNumber state) const { return in_step() && !want_ && feeder_->next_state() > state; }

  // Notes

  std::optional<Note> take_note();
  /// Dropped if too much is waiting.
  void tell(const Parcel& note);
  /// Sends what has changed, unless the last change is still on its way. True if it will have this very roster.
  bool tell_roster(Time now, const std::shared_ptr<const Roster>& roster);
  bool may_chat(Time now) { return chat_.take(now); }
  /// Since it was last taken.
  Standing take_standing(TickNumber open_tick);

  // Desyncs

  struct Sentence {
    TickNumber tick = 0;
    bool repair = true;
    /// It has the verdict once the evidence lane has delivered this much.
    std::uint64_t told_at = 0;
  };

  Lane& evidence() { return evidence_; }
  [[nodiscard]] const Lane& evidence() const { return evidence_; }
  bool may_be_repaired(Time now) { return repairs_.take(now); }
  void tell_verdict(Time now, const Verdict& verdict, bool odd);
  [[nodiscard]] std::optional<Time> last_verdict() const { return last_verdict_; }
  /// From a verdict against it until its next feed.
  [[nodiscard]] const std::optional<Sentence>& sentence() const { return sentence_; }

  // Giving up. Call the checks regularly.

  bool silent(Time now) { return link_.silent(now); }
  /// It answers, but gets nowhere, or falls behind again and again. Before that, it is made to want a snapshot.
  bool too_slow(Time now, TickNumber open_tick);
  /// From now on it is only told goodbye.
  void dismiss(Time now, Goodbye::Reason reason, TickNumber tick);
  [[nodiscard]] bool dismissed() const { return goodbye_.has_value(); }
  /// It has been told goodbye for long enough.
  [[nodiscard]] bool forgotten(Time now) const { return goodbye_ && now >= forget_at_; }

 private:
  Lane* lane(LaneId id, std::uint32_t feed);
  [[nodiscard]] bool has_news() const { return feeder_ && feeder_->has_news(); }
  [[nodiscard]] TickNumber behind(TickNumber open_tick) const;

  Link link_;
  PeerId peer_{};
  /// The newest of the host's stamps that it has heard.
  std::optional<Time> echoed_;
  std::optional<Run> run_;
  std::uint32_t attempt_ = 0;
  Time greeted_at_{};
  std::uint32_t first_visit_ = 0;
  std::uint32_t visit_ = 0;
  /// It has been heard in this visit.
  bool visiting_ = false;
  TickRate rate_;

  Seats seats_;
  bool active_;
  PeerInputs inputs_{0};

  std::optional<Welcome::Reason> want_;
  std::uint32_t feeds_ = 0;
  std::optional<Feeder> feeder_;
  /// How far behind it was on loading its snapshot, or the least since.
  std::optional<TickNumber> least_behind_;
  TickNumber progress_state_ = 0;
  Watchdog progress_;
  Allowance catch_ups_{tuning::catch_up_burst, tuning::catch_up_gap};

  Lane notes_{LaneId::notes, tuning::largest_client_note};
  std::shared_ptr<const Roster> roster_;
  std::uint64_t roster_told_at_ = 0;
  Time next_roster_{};
  /// Twice a client's own, since lines may bunch up on their way.
  Allowance chat_{2 * tuning::chat_burst, tuning::chat_gap};
  Standing reported_;
  std::uint64_t inputs_closed_ = 0;
  std::uint64_t inputs_late_ = 0;

  Lane evidence_{LaneId::evidence, 0};
  std::optional<Sentence> sentence_;
  std::optional<Time> last_verdict_;
  Allowance repairs_{tuning::repair_burst, tuning::repair_gap};

  std::optional<Goodbye> goodbye_;
  Time forget_at_{};
};

}  // namespace pawl::net
