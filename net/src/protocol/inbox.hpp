#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

#include "protocol/tuning.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// Gives out each numbered item exactly once and in order, however they arrive.
template <class Item>
class Inbox {
 public:
  explicit Inbox(std::size_t capacity = tuning::inbox_capacity) : capacity_(capacity) {}

  /// An item too far ahead gets no receipt, so the sender tries again later.
  void add(std::uint64_t number, Item&& item) {
    if (number >= missing_ && number < taken_ + capacity_) {
      items_.try_emplace(number, std::move(item));
      while (items_.contains(missing_)) {
        ++missing_;
      }
    }
  }

  /// The next in order, or null while it is missing.
  [[nodiscard]] const Item* front() const { return taken_ < missing_ ? &items_.begin()->second : nullptr; }

  Item pop() {
    ++taken_;
    return std::move(items_.extract(items_.begin()).mapped());
  }

  /// All that wait, by number, even behind a gap.
  [[nodiscard]] const std::map<std::uint64_t, Item>& waiting() const { return items_; }

  [[nodiscard]] Receipt receipt() const {
    Receipt receipt{.next = missing_};
    const auto end = items_.upper_bound(missing_ + 8 * max_receipt_bytes);
    for (auto item = items_.upper_bound(missing_); item != end; ++item) {
      const auto bit = static_cast<std::size_t>(item->first - missing_ - 1);
      receipt.later.resize(bit / 8 + 1);
      receipt.later.back() |= static_cast<std::uint8_t>(1U << (bit % 8));
    }
    return receipt;
  }

 private:
  std::size_t capacity_;
  std::map<std::uint64_t, Item> items_;
  std::uint64_t taken_ = 0;
  /// The first that has not arrived.
  std::uint64_t missing_ = 0;
};

}  // namespace pawl::net
