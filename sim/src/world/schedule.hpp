#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pawl/sim/world.hpp"
#include "state/shared_table.hpp"

namespace pawl {

/// Actions that are still to come: a binary heap in a shared table, so that a long script costs a step nothing.
class Schedule {
 public:
  struct Entry {
    Action action{};
    /// Orders the actions of one tick.
    std::uint64_t number = 0;

    [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }
    void fields(Fields& field);
  };

  struct Saved {
    std::vector<Entry> entries{};
    std::uint64_t next_number = 0;

    void fields(Fields& field);
  };

  Schedule() = default;
  explicit Schedule(const Saved& saved);

  /// Throws DefinitionError.
  void add(const Action& action) { insert({action, next_number_++}); }
  std::optional<Action> take_due(TickNumber tick);

  [[nodiscard]] std::uint64_t hash() const { return hash_words({heap_.hash(), next_number_}); }
  [[nodiscard]] Saved save() const;

 private:
  void insert(const Entry& entry);

  SharedTable<Entry> heap_;
  std::uint64_t next_number_ = 0;
};

}  // namespace pawl
