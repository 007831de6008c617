#include "format/seek_index.hpp"

#include <algorithm>

#include "format/bytes.hpp"

namespace pawl::replay {

void SeekIndex::add(Entry entry) {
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

SeekIndex::Entry SeekIndex::at_or_before(TickNumber tick) const {
  const auto later = std::ranges::upper_bound(entries_, tick, {}, &Entry::tick);
  return later == entries_.begin() ? *later : *(later - 1);
}

Bytes SeekIndex::encode() const {
  ByteWriter writer;
  writer.number(entries_.size());
  for (const Entry& entry : entries_) {
    writer.number(entry.tick);
    writer.number(entry.offset);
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
  return index;
}

}  // namespace pawl::replay
