#include "motion/motion_encoder.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "motion/carriers.hpp"
#include "motion/coding.hpp"

namespace pawl::replay {
namespace {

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

}  // namespace

void MotionEncoder::add(const Frame& frame, std::span<const StoredMarker> markers) {
  if (std::max(frame.items.size(), frame.effects.size()) > max_items || frame.players.size() > max_lines ||
      frame.text.size() > max_lines) {
    throw InputError("a frame has more than " + std::to_string(max_items) + " items or effects, or " +
                     std::to_string(max_lines) + " players or lines of text");
  }
  const bool ordered = std::ranges::adjacent_find(frame.items, std::greater_equal{}, &Item::id) == frame.items.end();
  const std::vector<Item> sorted = ordered ? std::vector<Item>{} : in_order(frame.items);
  const std::vector<Item>& items = ordered ? frame.items : sorted;

  change_items(items, frame.players);
  change_looks(items);
  write_poses(items);
  players_.write(sections_[Section::players], frame.players);
  write_text(frame.text);
  surroundings_.write(sections_, frame, markers);
  effects_.write(sections_[Section::effects], frame.effects, {known_.items, tracks_});
}

std::size_t MotionEncoder::pending_bytes() const {
  std::size_t total = poses_.pending_bytes();
  for (const ByteWriter& section : sections_.streams) {
    total += section.bytes().size();
  }
  return total;
}

Bytes MotionEncoder::take() {
  ByteWriter payload;
  for (std::size_t number = 0; number < section_count; ++number) {
    const Bytes content = sections_.streams[number].take();
    if (number < static_cast<std::size_t>(Section::poses) ||
        std::ranges::any_of(content, [](std::uint8_t byte) { return byte != 0; })) {
      payload.number(number);
      payload.blob(content);
    }
  }
  payload.number(static_cast<std::uint8_t>(Section::poses));
  payload.blob(poses_.take());
  looks_.clear();
  return payload.take();
}

// An item keeps its track through a change of look, as long as that is precise enough for the new shape.
bool MotionEncoder::can_become(std::size_t place, const Item& item) {
  const Item& known = known_.items[place];
  return known.id == item.id && known.scenery == item.scenery && known.name == item.name &&
         (known.look.shape == item.look.shape ||
          tracks_[place].is_as_fine_as(PoseTrack(item, store_->add(item.look.shape).bounds)));
}

// An item that cannot become what has its id now is removed and added again.
void MotionEncoder::change_items(const std::vector<Item>& items, const std::vector<Player>& players) {
  std::size_t unchanged = 0;
  while (unchanged < std::min(items.size(), tracks_.size()) && can_become(unchanged, items[unchanged])) {
    ++unchanged;
  }
  ByteWriter& writer = sections_[Section::items];
  const bool changed = unchanged < std::max(items.size(), tracks_.size());
  writer.number(changed ? 1 : 0);
  if (!changed) {
    return;
  }

  PlaceWriter removed(writer);
  ByteWriter added;
  std::size_t added_count = 0;
  ItemId last_added{};
  std::vector<Item> known;
  std::vector<PoseTrack> tracks;
  known.reserve(items.size());
  tracks.reserve(items.size());
  std::size_t old = 0;
  for (const Item& item : items) {
    while (old < tracks_.size() && known_.items[old].id <= item.id && !can_become(old, item)) {
      removed.add(old++);
    }
    if (old < tracks_.size() && known_.items[old].id == item.id) {
      known.push_back(std::move(known_.items[old]));
      tracks.push_back(tracks_[old++]);
    } else {
      const std::optional<ItemId> carrier = guess_carrier(item, items, players);
      known.emplace_back(item).pose = carried_pose(item, carrier, items);
      tracks.push_back(write_item(added, known.back(), carrier, std::exchange(last_added, item.id)));
      ++added_count;
    }
  }
  while (old < tracks_.size()) {
    removed.add(old++);
  }
  removed.end();
  writer.number(added_count);
  writer.raw(added.bytes());
  known_.items = std::move(known);
  tracks_ = std::move(tracks);
}

PoseTrack MotionEncoder::write_item(ByteWriter& writer, const Item& item, std::optional<ItemId> carrier, ItemId last) {
  const PoseTrack track(item, store_->add(item.look.shape).bounds, carrier);
  ByteWriter record;
  write_change(record, static_cast<std::uint64_t>(last), static_cast<std::uint64_t>(item.id));
  record.text(item.name);
  record.number(number_of(item.look));
  record.number(item.scenery ? 1 : 0);
  track.write_start(record);
  writer.blob(record.bytes());
  return track;
}

void MotionEncoder::change_looks(const std::vector<Item>& items) {
  ByteWriter& writer = sections_[Section::new_looks];
  PlaceWriter changed(writer);
  ByteWriter numbers;
  for (std::size_t place = 0; place < items.size(); ++place) {
    Look& known = known_.items[place].look;
    if (known != items[place].look) {
      changed.add(place);
      numbers.number(number_of(items[place].look));
    }
    // A world that was loaded again has equal lists at new addresses, which would be compared in full for ever after.
    known = items[place].look;
  }
  changed.end();
  writer.raw(numbers.bytes());
}

std::size_t MotionEncoder::number_of(const Look& look) {
  ByteWriter record;
  const std::uint64_t shape_offset = store_->add(look.shape).offset;
  record.number(shape_offset);
  if (shape_offset == 0) {
    record.blob(pack_shape(look.shape));
  }
  record.number(static_cast<std::uint8_t>(look.material));
  record.raw(std::array{look.tint.red, look.tint.green, look.tint.blue});
  record.number(store_->add(look.picture).offset);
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
    track.write_move(poses_, carried_pose(items[place], track.carrier(), items));
    track.follow_carrier(items, tracks_);
    if (track.moving() != was_moving) {
      started_or_stopped.add(place);
    }
  }
  started_or_stopped.end();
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
