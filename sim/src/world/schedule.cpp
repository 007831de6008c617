#include "world/schedule.hpp"

#include <utility>

#include "triggers/actions.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

bool comes_before(const Schedule::Entry& a, const Schedule::Entry& b) {
  return std::pair(a.action.tick, a.number) < std::pair(b.action.tick, b.number);
}

}  // namespace

void Schedule::Entry::fields(Fields& field) {
  action.fields(field);
  field("number", number);
}

void Schedule::Saved::fields(Fields& field) {
  field("entries", entries);
  field("next_number", next_number);
}

// Entries that are already a heap go back in the same places, so a loaded schedule has the same hash.
Schedule::Schedule(const Saved& saved) : next_number_(saved.next_number) {
  for (const Entry& entry : saved.entries) {
    insert(entry);
  }
}

Schedule::Saved Schedule::save() const {
  Saved saved{.next_number = next_number_};
  for (std::uint32_t position = 0; position < heap_.size(); ++position) {
    saved.entries.push_back(heap_[position]);
  }
  return saved;
}

void Schedule::insert(const Entry& entry) {
  check_action(entry.action);
  if (heap_.size() >= limits::actions) {
    throw DefinitionError("action", "is one too many: a world holds " + std::to_string(limits::actions));
  }
  std::uint32_t position = heap_.size();
  heap_.push_back(entry);
  while (position > 0 && comes_before(entry, heap_[(position - 1) / 2])) {
    heap_.set(position, heap_[(position - 1) / 2]);
    position = (position - 1) / 2;
  }
  heap_.set(position, entry);
}

std::optional<Action> Schedule::take_due(TickNumber tick) {
  if (heap_.size() == 0 || heap_[0].action.tick > tick) {
    return std::nullopt;
  }
  const Action due = heap_[0].action;
  const Entry last = heap_[heap_.size() - 1];
  heap_.pop_back();
  std::uint32_t position = 0;
  for (std::uint32_t child = 1; child < heap_.size(); child = 2 * position + 1) {
    child += child + 1 < heap_.size() && comes_before(heap_[child + 1], heap_[child]) ? 1U : 0U;
    if (!comes_before(heap_[child], last)) {
      break;
    }
    heap_.set(position, heap_[child]);
    position = child;
  }
  if (heap_.size() != 0) {
    heap_.set(position, last);
  }
  return due;
}

}  // namespace pawl
