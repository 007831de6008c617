#include "match/prediction/corrections.hpp"

#include <algorithm>
#include <utility>

#include "match/prediction/prediction_tuning.hpp"

namespace pawl::net {
namespace {

Pose shifted(const Pose& pose, const Pose& offset) {
  return {pose.position + offset.position, offset.rotation * pose.rotation};
}

bool negligible(const Pose& offset) {
  const Quaternion& turn = offset.rotation;
  return std::max(length(offset.position), length(Vector3{turn.x, turn.y, turn.z})) < tuning::smallest_correction;
}

template <class Visit>
void for_each_teleported(const Frame& frame, Visit visit) {
  for (const Effect& effect : frame.effects) {
    if (effect.kind == Effect::Kind::teleport) {
      visit(effect.source);
    }
  }
}

}  // namespace

Pose blend(const Pose& from, const Pose& to, Fixed fraction) {
  if (from == to || fraction >= 1) {
    return to;
  }
  const Quaternion& a = from.rotation;
  const Quaternion& b = to.rotation;
  const Fixed rest = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? fraction - 1 : 1 - fraction;
  return {from.position + (to.position - from.position) * fraction,
          a == b ? b
                 : normalized(Quaternion{a.x * rest + b.x * fraction, a.y * rest + b.y * fraction,
                                         a.z * rest + b.z * fraction, a.w * rest + b.w * fraction})};
}

std::vector<Corrections::Placed> Corrections::place(const Match::View& view) {
  std::vector<Placed> placed;
  placed.reserve(view.current->items.size());
  auto before = view.previous->items.begin();
  const auto end = view.previous->items.end();
  for (const Item& item : view.current->items) {
    before = std::find_if(before, end, [&](const Item& other) { return other.id >= item.id; });
    const bool known = before != end && before->id == item.id;
    placed.push_back({item.id, known ? blend(before->pose, item.pose, view.fraction) : item.pose});
  }
  return placed;
}

void Corrections::note_teleports(const Frame& frame) {
  for_each_teleported(frame, [&](ItemId item) { teleported_.insert(item); });
}

void Corrections::absorb(const Match::View& revised) {
  auto old = shown_.begin();
  for (const Placed& item : place(revised)) {
    const auto& [id, pose] = item;
    old = std::find_if(old, shown_.end(), [&](const Placed& other) { return other.id >= item.id; });
    if (old == shown_.end() || old->id != id || old->pose == pose) {
      continue;
    }
    Pose& offset = offsets_[id];
    const Pose seen = shifted(old->pose, offset);
    offset = {seen.position - pose.position, normalized(seen.rotation * inverse(pose.rotation))};
    if (teleported_.contains(id) || length(offset.position) > tuning::longest_correction) {
      offsets_.erase(id);
    }
  }
}

void Corrections::decay(Duration elapsed) {
  const Duration bounded = std::clamp(elapsed, Duration(0), tuning::unwatched_after);
  const Fixed kept = exp(-Fixed(bounded.count()) / tuning::correction_decay.count());
  for (auto& [id, offset] : offsets_) {
    offset = blend({}, offset, kept);
  }
  std::erase_if(offsets_, [](const auto& entry) { return negligible(entry.second); });
}

void Corrections::apply(Time now, Frame& previous, Frame& current, Fixed fraction) {
  decay(now - std::exchange(shown_at_, now));
  teleported_.clear();
  for_each_teleported(current, [&](ItemId id) {
    offsets_.erase(id);
    Item* before = previous.find(id);
    if (const Item* after = current.find(id); before != nullptr && after != nullptr) {
      before->pose = after->pose;
    }
  });
  shown_ = place({&previous, &current, fraction});
  for (const auto& [id, offset] : offsets_) {
    for (Item* item : {previous.find(id), current.find(id)}) {
      if (item != nullptr) {
        item->pose = shifted(item->pose, offset);
      }
    }
  }
}

}  // namespace pawl::net
