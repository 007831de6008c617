#include "protocol/member.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {
namespace {

bool is_own(const Piece& piece, Seats seats) {
  const Tick& part = piece.part;
  return seats.any() && part.changes.empty() && is_valid(part) &&
         std::all_of(part.intents.begin(), part.intents.end(),
                     [&](const SeatIntent& intent) { return seats[index_of(intent.seat)]; });
}

}  // namespace

Member::Member(bool local, Seats seats, bool active) : link_(local), seats_(seats), active_(active) {}

void Member::greet(Time now, const Hello& hello, Seats seats, std::uint32_t visit) {
  link_ = Link(link_.local());
  echoed_.reset();
  run_ = hello.run;
  attempt_ = hello.attempt;
  greeted_at_ = now;
  first_visit_ = visit;
  seats_ = seats;
  active_ = active() && seats.any();
  goodbye_.reset();
}

void Member::open_visit(std::uint32_t visit, TickRate rate, Welcome::Reason reason) {
  visit_ = visit;
  visiting_ = false;
  rate_ = rate;
  inputs_ = PeerInputs(rate.ticks_in(tuning::input_repeat));
  want_ = reason;
  feeds_ = 0;
  feeder_.reset();
  notes_ = Lane(LaneId::notes, tuning::largest_client_note);
  roster_.reset();
  roster_told_at_ = 0;
  evidence_ = Lane(LaneId::evidence, 0);
  sentence_.reset();
}

void Member::heard_on(PeerId peer) {
  peer_ = peer;
  if (!feeder_) {
    link_.heard();
  }
}

Feeder& Member::start_feed(Welcome welcome, const Parcel& compressed) {
  welcome.run = run_.value();
  welcome.attempt = attempt_;
  welcome.reason = std::exchange(want_, std::nullopt).value_or(Welcome::Reason::repair);
  ++feeds_;
  sentence_.reset();
  least_behind_.reset();
  progress_.feed();
  return feeder_.emplace(std::move(welcome), compressed, link_.local());
}

Lane* Member::lane(LaneId id, std::uint32_t feed) {
  if (id == LaneId::snapshot) {
    return feeder_ && feed == feeds_ ? &feeder_->snapshot() : nullptr;
  }
  return id == LaneId::notes ? &notes_ : &evidence_;
}

void Member::receive(Time now, std::uint32_t feed, Message message) {
  if (auto* report = std::get_if<Report>(&message)) {
    visiting_ = true;
    // One that is heard and does not hear has lost its link just the same.
    if (report->stamp.echo > echoed_) {
      echoed_ = report->stamp.echo;
      link_.heard();
    }
    if (link_.read(report->stamp, now)) {
      reported_ = {.step_time = report->step_time, .backlog = report->backlog};
    }
    if (feeder_ && feed == feeds_) {
      feeder_->receive(*report);
    }
    for (Numbered<TimedPiece>& intents : report->intents) {
      if (link_.local() || is_own(*intents.item.piece, seats_)) {
        inputs_.add(std::move(intents));
      }
    }
  } else if (auto* chunk = std::get_if<Chunk>(&message); chunk != nullptr && chunk->lane != LaneId::snapshot) {
    Lane& way = *lane(chunk->lane, feed);
    way.receive(std::move(*chunk));
  } else if (const auto* receipt = std::get_if<ChunkReceipt>(&message)) {
    if (Lane* way = lane(receipt->lane, feed)) {
      const std::uint64_t delivered = way->delivered();
      way->receive(receipt->receipt);
      if (receipt->lane != LaneId::notes && way->delivered() > delivered) {
        progress_.feed();
      }
    }
  }
}

std::vector<Message> Member::speak(Time now, Status status, Time closing_time, Duration chunk_gap) {
  std::vector<Message> messages;
  if (run_ && link_.take_turn(now, has_news())) {
    if (goodbye_) {
      messages.emplace_back(*goodbye_);
    } else if (feeder_) {
      if (!feeder_->welcomed()) {
        messages.emplace_back(feeder_->welcome());
      }
      status.margin = closing_time - link_.echo_arrival();
      Update update{.stamp = link_.stamp(now), .status = status, .intents = inputs_.receipt()};
      feeder_->fill(update, now, link_.receipt_time());
      messages.emplace_back(std::move(update));
    }
  }
  if (feeder_ && visiting_) {
    notes_.speak(now, link_, tuning::chunk_gap, messages);
    evidence_.speak(now, link_, chunk_gap, messages);
    if (feeder_->welcomed()) {
      feeder_->snapshot().speak(now, link_, chunk_gap, messages);
    }
  }
  return messages;
}

Time Member::next_send() const {
  Time next = run_ ? link_.next_send(has_news()) : max_time;
  if (feeder_ && visiting_) {
    next = std::min({next, notes_.next_send(), evidence_.next_send(),
                     feeder_->welcomed() ? feeder_->snapshot().next_send() : max_time});
  }
  return next;
}

void Member::close(TickNumber number, Seats bot_seats, Tick& tick) {
  inputs_.pass(seats_ | bot_seats, number);
  const Seats played = tick.paused ? Seats() : (active() ? seats_ : Seats()) | bot_seats;
  for (std::size_t seat = 0; seat < max_seats && (played >> seat).any(); ++seat) {
    if (played[seat]) {
      tick.intents.push_back(inputs_.close(static_cast<Seat>(seat), number));
      inputs_closed_ += seats_[seat] ? 1U : 0U;
      inputs_late_ += seats_[seat] && tick.intents.back().replaced ? 1U : 0U;
    }
  }
}

std::optional<Note> Member::take_note() {
  for (Lane* way : {&notes_, &evidence_}) {
    while (const std::optional<Bytes> parcel = way->take()) {
      if (std::optional<Note> note = decode_note(*parcel)) {
        return note;
      }
    }
  }
  return std::nullopt;
}

void Member::tell(const Parcel& note) {
  if (run_ && !goodbye_ && notes_.backlog() < tuning::note_backlog) {
    notes_.send(note);
  }
}

bool Member::tell_roster(Time now, const std::shared_ptr<const Roster>& roster) {
  if (roster_ != roster && feeder_ && notes_.delivered() >= roster_told_at_ && (link_.local() || now >= next_roster_)) {
    const RosterChange change = roster_ ? difference(*roster_, *roster) : difference({}, *roster);
    roster_told_at_ = notes_.send(make_parcel(encode_note(change)));
    roster_ = roster;
    next_roster_ = now + tuning::roster_gap;
  }
  return roster_ == roster;
}

TickNumber Member::behind(TickNumber open_tick) const {
  return feeder_ ? open_tick + 1 - std::min(feeder_->next_state(), open_tick + 1) : 0;
}

Standing Member::take_standing(TickNumber open_tick) {
  Standing standing = reported_;
  standing.round_trip = link_.local() ? Duration(0) : link_.round_trip();
  standing.behind = std::min(behind(open_tick), max_number);
  const std::uint64_t closed = std::max<std::uint64_t>(std::exchange(inputs_closed_, 0), 1);
  standing.late_percent = static_cast<std::uint32_t>(100 * std::exchange(inputs_late_, 0) / closed);

  const TickNumber noticeable = rate_.ticks_in(tuning::noticeable_lag);
  const bool silent = link_.silence() > tuning::noticeable_lag;
  const bool busy = standing.backlog > noticeable ||
                    100 * standing.step_time > tuning::noticeable_load_percent * rate_.duration_of(1);
  const bool late = standing.late_percent >= tuning::noticeable_late_percent;
  if (!silent && (busy || (late && link_.local()))) {
    standing.lag = Lag::cpu;
  } else if (silent || late || standing.round_trip > tuning::noticeable_lag ||
             standing.behind > noticeable + rate_.ticks_in(standing.round_trip) + 1) {
    standing.lag = link_.local() ? Lag::cpu : Lag::network;
  }
  return standing;
}

void Member::tell_verdict(Time now, const Verdict& verdict, bool odd) {
  last_verdict_ = now;
  const std::uint64_t told_at = evidence_.send(make_parcel(encode_note(verdict)));
  if (odd) {
    sentence_ = {verdict.tick, verdict.repair, told_at};
  }
}

bool Member::too_slow(Time now, TickNumber open_tick) {
  if (link_.local() || !feeder_) {
    return false;
  }
  const TickNumber lag = behind(open_tick);
  // A hash that waits for a vote is not the peer's fault, and neither is a wait for a snapshot.
  const bool blameless = want_ || (in_step() && feeder_->next_hash() && feeder_->next_state() <= open_tick);
  if (std::exchange(progress_state_, feeder_->next_state()) != feeder_->next_state() || lag == 0 || blameless) {
    progress_.feed();
  }
  if (loaded()) {
    least_behind_ = std::min(least_behind_.value_or(lag), lag);
  }
  const TickNumber allowed = rate_.ticks_in(tuning::longest_lag + 4 * link_.round_trip());
  const bool falling_behind = !blameless && loaded() && lag > *least_behind_ + allowed;
  if (falling_behind || (!want_ && feeder_->queued() > tuning::longest_queue)) {
    set_want(Welcome::Reason::rejoin);
    return !catch_ups_.take(now);
  }
  // Longer than silence takes, so that a peer that has vanished is not called slow.
  return progress_.expired(now, link_.patience() + tuning::linger + 4 * link_.receipt_time()) ||
         feeder_->queued() > 2 * tuning::longest_queue;
}

void Member::dismiss(Time now, Goodbye::Reason reason, TickNumber tick) {
  goodbye_ = {run_.value_or(Run{}), reason, tick};
  forget_at_ = run_ ? now + tuning::linger + link_.round_trip() : now;
  feeder_.reset();
  sentence_.reset();
}

}  // namespace pawl::net
