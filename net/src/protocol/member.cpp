#include "protocol/member.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {

Member::Member(bool local, std::string name, std::optional<Seat> seat, TickRate rate)
    : name_(std::move(name)),
      seat_(seat),
      rate_(rate),
      link_(local),
      pieces_(local ? 0 : tuning::tick_repeats),
      inputs_(rate.ticks_in(tuning::input_repeat)) {}

void Member::admit(TickNumber tick, std::shared_ptr<const Bytes> compressed_snapshot) {
  snapshot_ = std::move(compressed_snapshot);
  welcome_ = Welcome{.seat = seat_, .tick = tick, .tick_rate = rate_.per_second, .snapshot_bytes = snapshot_->size()};
  next_hash_tick_ = tick;
  for (ByteView rest = *snapshot_; !rest.empty();) {
    const ByteView chunk = rest.first(std::min(rest.size(), chunk_bytes));
    chunks_.push(chunk, chunk_bytes);
    rest = rest.subspan(chunk.size());
  }
}

void Member::queue(const std::vector<SharedPiece>& tick) {
  for (const SharedPiece& piece : tick) {
    pieces_.push(piece, weight(*piece));
  }
}

void Member::dismiss(Time now, const Goodbye& goodbye) {
  goodbye_ = goodbye;
  forget_at_ = now + tuning::linger + link_.round_trip();
}

void Member::receive(Time now, Report report) {
  if (!following()) {
    return;
  }
  reported_ = true;
  link_.heard();
  link_.read(report.stamp, now);
  const std::size_t chunks_left = chunks_.size();
  chunks_.acknowledge(report.chunks);
  if (chunks_.size() < chunks_left) {
    progress_.feed();
  }
  if (chunks_.size() == 0) {
    snapshot_.reset();
  }
  pieces_.acknowledge(report.pieces);
  for (const Numbered<Hash>& hash : report.hashes) {
    hashes_.add(hash.number, Hash{hash.item});
  }
  if (seat_) {
    for (Numbered<TimedIntent>& intent : report.intents) {
      inputs_.add(std::move(intent));
    }
  }
}

std::optional<Hash> Member::take_hash() {
  if (hashes_.front() == nullptr) {
    return std::nullopt;
  }
  progress_.feed();
  ++next_hash_tick_;
  return hashes_.pop();
}

bool Member::too_slow(Time now, TickNumber open_tick) {
  if (link_.local() || !following()) {
    return false;
  }
  if (next_hash_tick_ > open_tick) {
    progress_.feed();
  }
  // Longer than silence takes, so that a peer that has vanished is not called slow.
  const Duration limit = link_.patience() + tuning::linger + 4 * link_.receipt_time();
  return progress_.expired(now, limit) || pieces_.size() > tuning::longest_queue ||
         next_hash_tick_ + rate_.ticks_in(tuning::longest_lag) < open_tick;
}

bool Member::has_news() const { return following() && reported_ && pieces_.has_news(); }

Time Member::next_send() const {
  const bool chunks_wait = following() && reported_ && chunks_.has_news();
  const Time next = link_.next_send(has_news());
  return chunks_wait ? std::min(next, chunks_paid_until_ + tuning::chunk_gap) : next;
}

std::vector<Message> Member::speak(Time now, Status status, Time closing_time) {
  std::vector<Message> messages;
  if (following() && reported_) {
    send_chunks(now, messages);
  }
  if (!link_.take_turn(now, has_news())) {
    return messages;
  }
  if (goodbye_) {
    messages.emplace_back(*goodbye_);
  } else if (reported_) {
    status.margin = closing_time - link_.echo_arrival();
    messages.emplace_back(Update{.stamp = link_.stamp(now),
                                 .status = status,
                                 .intents = inputs_.receipt(),
                                 .hashes = hashes_.receipt(),
                                 .pieces = pieces_.take(now, link_.receipt_time())});
  } else if (welcome_) {
    messages.emplace_back(*welcome_);
  }
  return messages;
}

void Member::send_chunks(Time now, std::vector<Message>& messages) {
  const Time earliest = now - tuning::chunk_burst * tuning::chunk_gap;
  chunks_paid_until_ = link_.local() ? earliest : std::max(chunks_paid_until_, earliest);
  const auto allowed = static_cast<std::size_t>((now - chunks_paid_until_) / tuning::chunk_gap);
  for (const auto& [number, bytes] : chunks_.take(now, link_.receipt_time(), allowed * chunk_bytes)) {
    messages.emplace_back(Chunk{number, Bytes(bytes.begin(), bytes.end())});
    chunks_paid_until_ += tuning::chunk_gap;
  }
}

}  // namespace pawl::net
