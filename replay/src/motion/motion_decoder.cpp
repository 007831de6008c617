#include "motion/motion_decoder.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "motion/coding.hpp"

namespace pawl::replay {
namespace {

Look read_look(ByteReader record, LookReader& store) {
  // Items outlast their chunks, so large shapes must come from where they are counted.
  constexpr std::size_t max_inline_bytes = 128;
  const std::uint64_t offset = record.number();
  Look look{.shape = offset != 0 ? store.shape_at(offset) : unpack_shape(record.raw(record.count(max_inline_bytes)))};
  // A later build's material shows plain.
  const std::uint64_t material = record.number();
  look.material =
      material <= static_cast<std::uint8_t>(Material::styrofoam) ? static_cast<Material>(material) : Material::none;
  const ByteView tint = record.raw(3);
  look.tint = {.red = tint[0], .green = tint[1], .blue = tint[2]};
  if (const std::uint64_t picture = record.number(); picture != 0) {
    look.picture = store.picture_at(picture);
  }
  return look;
}

/// Items outlast their chunks, so the bounds on a chunk do not cover them.
void check_items(const std::vector<Item>& items) {
  std::size_t name_bytes = 0;
  for (const Item& item : items) {
    name_bytes += item.name.size();
  }
  if (name_bytes > max_payload_bytes ||
      std::ranges::adjacent_find(items, std::greater_equal{}, &Item::id) != items.end()) {
    throw Malformed("a frame's items are out of order or too large");
  }
}

}  // namespace

void MotionDecoder::load(Bytes payload) {
  sections_ = {};
  payload_ = std::move(payload);
  for (ByteReader reader(payload_); !reader.empty();) {
    const std::uint64_t number = reader.number();
    const ByteView content = reader.blob();
    if (number < section_count) {
      sections_[static_cast<Section>(number)] = ByteReader(content);
    }
  }
  poses_.start(sections_[Section::poses].rest());
  read_looks();
}

void MotionDecoder::advance(TickNumber tick) {
  if (read_flag(sections_[Section::items])) {
    change_items();
  }
  change_looks();
  read_poses();
  PlayerTrack::read(sections_[Section::players], frame_.players);
  if (has_news(sections_[Section::text])) {
    read_text();
  }
  surroundings_.read(sections_, frame_, markers_);
  frame_.effects = effects_.read(sections_[Section::effects], {frame_.items, tracks_});
  frame_.tick = tick;
}

void MotionDecoder::read_looks() {
  looks_.clear();
  for (ByteReader& reader = sections_[Section::looks]; !reader.empty();) {
    if (looks_.size() == max_items) {
      throw Malformed("a chunk has too many looks");
    }
    looks_.push_back(read_look(ByteReader(reader.blob()), *store_));
  }
}

void MotionDecoder::change_items() {
  ByteReader& reader = sections_[Section::items];
  std::vector<std::size_t> kept;
  PlaceReader removed(reader, tracks_.size());
  for (std::size_t place = 0; place < tracks_.size(); ++place) {
    if (!removed.has(place)) {
      kept.push_back(place);
    }
  }

  std::vector<Item> items;
  std::vector<PoseTrack> tracks;
  items.reserve(tracks_.size());
  tracks.reserve(tracks_.size());
  auto next = kept.begin();
  const auto keep_up_to = [&](ItemId id) {
    for (; next != kept.end() && frame_.items[*next].id <= id; ++next) {
      items.push_back(frame_.items[*next]);
      tracks.push_back(tracks_[*next]);
    }
  };
  for (std::size_t left = reader.count(max_items - kept.size()); left > 0; --left) {
    ByteReader record(reader.blob());
    Item item = read_item(record, items.empty() ? ItemId{} : items.back().id);
    keep_up_to(item.id);
    item.pose = tracks.emplace_back(PoseTrack::read_start(record)).pose();
    items.push_back(std::move(item));
  }
  keep_up_to(ItemId{~std::uint64_t{0}});
  check_items(items);
  frame_.items = std::move(items);
  tracks_ = std::move(tracks);
}

Item MotionDecoder::read_item(ByteReader& record, ItemId last) const {
  // Braces are evaluated in order.
  return {.id = ItemId{read_change(record, static_cast<std::uint64_t>(last))},
          .name = record.text(),
          .look = read_look_number(record),
          .scenery = read_flag(record)};
}

const Look& MotionDecoder::read_look_number(ByteReader& reader) const {
  const std::size_t number = reader.number_up_to(max_items);
  if (number >= looks_.size()) {
    throw Malformed("an item has no look");
  }
  return looks_[number];
}

void MotionDecoder::change_looks() {
  ByteReader& reader = sections_[Section::new_looks];
  if (reader.empty()) {
    return;
  }
  for (const std::size_t place : read_places(reader, frame_.items.size())) {
    frame_.items[place].look = read_look_number(reader);
  }
}

void MotionDecoder::read_poses() {
  PlaceReader started_or_stopped(sections_[Section::movers], tracks_.size());
  for (std::size_t place = 0; place < tracks_.size(); ++place) {
    PoseTrack& track = tracks_[place];
    if (track.moving() != started_or_stopped.has(place)) {
      track.read_move(poses_);
    } else if (track.moving()) {
      track.rest();
    }
    if (track.moving() || track.carrier()) {
      track.follow_carrier(frame_.items, tracks_);
      frame_.items[place].pose = track.pose();
    }
  }
}

void MotionDecoder::read_text() {
  ByteReader& reader = sections_[Section::text];
  frame_.text.resize(reader.count(max_lines));
  for (std::string& line : frame_.text) {
    line = reader.text();
  }
}

}  // namespace pawl::replay
