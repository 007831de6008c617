#include "protocol/lane.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {

Lane::Lane(LaneId id, std::size_t largest_parcel)
    : id_(id), largest_parcel_(largest_parcel), outbox_(0, tuning::chunk_window) {}

std::uint64_t Lane::send(Parcel parcel) {
  queued_ += std::max<std::size_t>((parcel->size() + chunk_bytes - 1) / chunk_bytes, 1);
  uncut_.push_back({std::move(parcel)});
  cut_chunks();
  return queued_;
}

void Lane::cut_chunks() {
  for (; !uncut_.empty() && outbox_.size() < tuning::chunk_window; ++cut_) {
    Slice& rest = uncut_.front();
    outbox_.push(rest, chunk_bytes);
    rest.offset += chunk_bytes;
    if (rest.offset >= rest.parcel->size()) {
      uncut_.pop_front();
    }
  }
}

void Lane::receive(Chunk chunk) {
  const std::uint64_t number = chunk.number;
  inbox_.add(number, std::move(chunk));
  owes_receipt_ = true;
}

void Lane::receive(const Receipt& receipt) {
  outbox_.acknowledge(receipt);
  cut_chunks();
}

std::optional<Bytes> Lane::take() {
  while (inbox_.front() != nullptr) {
    const Chunk chunk = inbox_.pop();
    discarding_ = discarding_ || partial_.size() + chunk.bytes.size() > largest_parcel_;
    if (discarding_) {
      partial_ = Bytes();
    } else {
      partial_.insert(partial_.end(), chunk.bytes.begin(), chunk.bytes.end());
    }
    if (chunk.last && !std::exchange(discarding_, false)) {
      return std::exchange(partial_, {});
    }
  }
  return std::nullopt;
}

void Lane::speak(Time now, const Link& link, Duration gap, std::vector<Message>& messages) {
  if (std::exchange(owes_receipt_, false)) {
    messages.emplace_back(ChunkReceipt{id_, inbox_.receipt()});
  }
  if (outbox_.size() == 0) {
    return;
  }
  gap_ = link.local() ? Duration(0) : gap;
  paid_until_ = std::max(paid_until_, now - tuning::chunk_burst * gap_);
  const std::size_t allowed = link.local() ? tuning::chunk_window : static_cast<std::size_t>((now - paid_until_) / gap_);
  for (const auto& [number, slice] : outbox_.take(now, link.receipt_time(), allowed * chunk_bytes)) {
    const ByteView rest = ByteView(*slice.parcel).subspan(slice.offset);
    const ByteView bytes = rest.first(std::min(rest.size(), chunk_bytes));
    messages.emplace_back(Chunk{id_, number, bytes.size() == rest.size(), Bytes(bytes.begin(), bytes.end())});
    paid_until_ += gap_;
  }
}

Time Lane::next_send() const {
  if (owes_receipt_) {
    return {};
  }
  return outbox_.has_news() ? paid_until_ + gap_ : max_time;
}

}  // namespace pawl::net
