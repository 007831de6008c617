#include "motion/motion_encoder.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace pawl::replay {
namespace {

bool same_but_for_pose(const Item& a, const Item& b) {
  return a.id == b.id && a.scenery == b.scenery && a.look == b.look && a.name == b.name;
}

/// A game may append its own items in any order. Of two with one id, the first counts.
std::vector<Item> in_order(const std::vector<Item>& items) {
  std::map<ItemId, const Item*> by_id;
  for (const Item& item : items) {
    by_id.try_emplace(item.id, &item);
  }
  std::vector<Item> sorted;
  sorted.reserve(by_id.size());
  for (const auto& [id, item] : by_id) {
    sorted.push_back(*item);
  }
  return sorted;
}

/// Rising places in a list: each is the distance from the one before, the first from -1, and 0 ends them.
class PlaceWriter {
 public:
  explicit PlaceWriter(ByteWriter& writer) : writer_(writer) {}

  void add(std::size_t place) { writer_.number(place + 1 - std::exchange(passed_, place + 1)); }
  void end() { writer_.number(0); }

 private:
  ByteWriter& writer_;
  std::size_t passed_ = 0;
};

}  // namespace

void MotionEncoder::add(const Frame& frame) {
  if (frame.items.size() > max_items || frame.players.size() > max_lines || frame.text.size() > max_lines) {
    throw InputError("a frame has more than " + std::to_string(max_items) + " items, or " + std::to_string(max_lines) +
                     " players or lines of text");
  }
  const bool ordered = std::ranges::adjacent_find(frame.items, std::greater_equal{}, &Item::id) == frame.items.end();
  const std::vector<Item> sorted = ordered ? std::vector<Item>{} : in_order(frame.items);
  const std::vector<Item>& items = ordered ? frame.items : sorted;

  const bool changed = !has_same_items(items);
  sections_[Section::items].number(changed ? 1 : 0);
  if (changed) {
    change_items(items);
  } else {
    adopt_shapes(items);
  }
  write_poses(items);
  write_players(frame.players);
  write_text(frame.text);
}

std::size_t MotionEncoder::pending_bytes() const {
  std::size_t total = 0;
  for (const ByteWriter& section : sections_.streams) {
    total += section.bytes().size();
  }
  return total;
}

Bytes MotionEncoder::take() {
  ByteWriter payload;
  for (std::size_t number = 0; number < section_count; ++number) {
    payload.number(number);
    payload.blob(sections_.streams[number].take());
  }
  looks_.clear();
  return payload.take();
}

bool MotionEncoder::has_same_items(const std::vector<Item>& items) const {
  return std::ranges::equal(items, known_.items, same_but_for_pose);
}

// A world that was loaded again has equal lists at new addresses, which would be compared in full for ever after.
void MotionEncoder::adopt_shapes(const std::vector<Item>& items) {
  for (std::size_t place = 0; place < items.size(); ++place) {
    known_.items[place].look.shape = items[place].look.shape;
  }
}

// An item whose name or look has changed is removed and added again.
void MotionEncoder::change_items(const std::vector<Item>& items) {
  ByteWriter& writer = sections_[Section::items];
  PlaceWriter removed(writer);
  ByteWriter added;
  std::size_t added_count = 0;
  std::vector<PoseTrack> tracks;
  tracks.reserve(items.size());

  std::size_t old = 0;
  for (const Item& item : items) {
    const auto kept = [&] { return old < tracks_.size() && same_but_for_pose(known_.items[old], item); };
    while (old < tracks_.size() && known_.items[old].id <= item.id && !kept()) {
      removed.add(old++);
    }
    if (kept()) {
      tracks.push_back(tracks_[old++]);
    } else {
      tracks.push_back(write_item(added, item));
      ++added_count;
    }
  }
  while (old < tracks_.size()) {
    removed.add(old++);
  }
  removed.end();
  writer.number(added_count);
  writer.raw(added.bytes());
  known_.items = items;
  tracks_ = std::move(tracks);
}

PoseTrack MotionEncoder::write_item(ByteWriter& writer, const Item& item) {
  const ShapeWriter::Stored shape = shapes_->add(item.look.shape);
  const PoseTrack track(item, shape.bounds);
  ByteWriter record;
  record.word(static_cast<std::uint64_t>(item.id), 8);
  record.text(item.name);
  record.number(number_of(item.look, shape.offset));
  record.number(item.scenery ? 1 : 0);
  track.write_start(record);
  writer.blob(record.bytes());
  return track;
}

std::size_t MotionEncoder::number_of(const Look& look, std::uint64_t shape_offset) {
  ByteWriter record;
  record.number(shape_offset);
  if (shape_offset == 0) {
    record.blob(pack_shape(look.shape));
  }
  record.number(static_cast<std::uint8_t>(look.material));
  record.raw(std::array{look.tint.red, look.tint.green, look.tint.blue});
  const auto [entry, is_new] = looks_.try_emplace({record.bytes().begin(), record.bytes().end()}, looks_.size());
  if (is_new) {
    sections_[Section::looks].blob(record.bytes());
  }
  return entry->second;
}

void MotionEncoder::write_poses(const std::vector<Item>& items) {
  PlaceWriter started_or_stopped(sections_[Section::movers]);
  for (std::size_t place = 0; place < items.size(); ++place) {
    PoseTrack& track = tracks_[place];
    const bool was_moving = track.moving();
    track.write_move(sections_[Section::poses], items[place].pose);
    if (track.moving() != was_moving) {
      started_or_stopped.add(place);
    }
  }
  started_or_stopped.end();
}

void MotionEncoder::write_players(const std::vector<Player>& players) {
  ByteWriter& writer = sections_[Section::players];
  const bool changed = players != known_.players;
  writer.number(changed ? 1 : 0);
  if (!changed) {
    return;
  }
  writer.number(players.size());
  for (const Player& player : players) {
    ByteWriter record;
    record.word(static_cast<std::uint8_t>(player.seat), 1);
    record.text(player.name);
    record.word(static_cast<std::uint64_t>(player.item), 8);
    writer.blob(record.bytes());
  }
  known_.players = players;
}

void MotionEncoder::write_text(const std::vector<std::string>& text) {
  ByteWriter& writer = sections_[Section::text];
  const bool changed = text != known_.text;
  writer.number(changed ? 1 : 0);
  if (!changed) {
    return;
  }
  writer.number(text.size());
  for (const std::string& line : text) {
    writer.text(line);
  }
  known_.text = text;
}

}  // namespace pawl::replay
