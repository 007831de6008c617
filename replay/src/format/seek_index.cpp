#include "format/seek_index.hpp"

#include <algorithm>
#include <utility>

#include "format/bytes.hpp"

namespace pawl::replay {

void SeekIndex::add(Entry entry) {
  if (const std::optional<TickNumber> after = std::exchange(broken_after_, std::nullopt)) {
    resumptions_.push_back({*after, entry});
  }
  if (offered_++ % stride_ != 0) {
    return;
  }
  if (entries_.size() == capacity) {
    for (std::size_t place = 0; place < capacity / 2; ++place) {
      entries_[place] = entries_[2 * place];
    }
    entries_.resize(capacity / 2);
    stride_ *= 2;
  }
  entries_.push_back(entry);
}

std::optional<TickNumber> SeekIndex::supersede(TickNumber tick) {
  for (; !resumptions_.empty() && resumptions_.back().keyframe.tick >= tick; resumptions_.pop_back()) {
    tick = std::min(tick, resumptions_.back().after + 1);
  }
  std::erase_if(entries_, [&](const Entry& entry) { return entry.tick >= tick; });
  offered_ = 0;
  broken_after_ = entries_.empty() ? std::nullopt : std::optional(tick - 1);
  return broken_after_;
}

SeekIndex::Entry SeekIndex::at_or_before(TickNumber tick) const {
  const auto later = std::ranges::upper_bound(entries_, tick, {}, &Entry::tick);
  Entry found = later == entries_.begin() ? *later : *(later - 1);
  for (const Resumption& resumption : resumptions_) {
    found = resumption.keyframe.tick <= tick && resumption.keyframe.tick > found.tick ? resumption.keyframe : found;
  }
  return found;
}

Bytes SeekIndex::encode() const {
  ByteWriter writer;
  writer.number(entries_.size());
  for (const Entry& entry : entries_) {
    writer.number(entry.tick);
    writer.number(entry.offset);
  }
  if (!resumptions_.empty()) {
    writer.number(resumptions_.size());
    for (const Resumption& resumption : resumptions_) {
      writer.number(resumption.after);
      writer.number(resumption.keyframe.tick);
      writer.number(resumption.keyframe.offset);
    }
  }
  return writer.take();
}

SeekIndex SeekIndex::decode(ByteView payload) {
  ByteReader reader(payload);
  SeekIndex index;
  index.entries_.resize(reader.count(capacity));
  for (Entry& entry : index.entries_) {
    entry = {.tick = reader.number(), .offset = reader.number()};
  }
  if (index.empty() || !std::ranges::is_sorted(index.entries_, {}, &Entry::tick)) {
    throw Malformed("the index is empty or out of order");
  }
  index.resumptions_.resize(reader.empty() ? 0 : reader.count(capacity));
  TickNumber reached = index.first().tick;
  for (Resumption& resumption : index.resumptions_) {
    resumption = {.after = reader.number(), .keyframe = {.tick = reader.number(), .offset = reader.number()}};
    if (resumption.after < reached || resumption.keyframe.tick <= resumption.after) {
      throw Malformed("the index's restarts are out of order");
    }
    reached = resumption.keyframe.tick;
  }
  return index;
}

}  // namespace pawl::replay
