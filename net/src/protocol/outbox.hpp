#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "protocol/tuning.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// Numbers items from 0 and offers each until a receipt shows it: at once, in the next few sendings unasked, and
/// likewise again whenever its receipt is overdue.
template <class Item>
class Outbox {
 public:
  explicit Outbox(int repeats, std::size_t window = tuning::send_window) : repeats_(repeats), window_(window) {}

  void set_repeats(int repeats) { repeats_ = repeats; }

  /// `weight` is its size in bytes.
  void push(Item item, std::size_t weight) { entries_.push_back({.item = std::move(item), .weight = weight}); }

  /// From the oldest item without a receipt to the newest.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// Some item has never been sent, and may be now.
  [[nodiscard]] bool has_news() const { return sent_ < std::min(entries_.size(), window_); }

  /// Sent, and neither received nor overdue.
  [[nodiscard]] std::size_t in_flight(Time now, Duration receipt_time) const {
    const auto flies = [&](const Entry& entry) { return !entry.received && now - entry.sent < receipt_time; };
    return static_cast<std::size_t>(
        std::count_if(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(sent_), flies));
  }

  /// Receipts may come in any order, and may claim anything.
  void acknowledge(const Receipt& receipt) {
    for (std::size_t index = 0; index < sent_; ++index) {
      entries_[index].received = entries_[index].received || shows(receipt, first_ + index);
    }
    for (; sent_ > 0 && entries_.front().received; --sent_, ++first_) {
      entries_.pop_front();
    }
  }

  /// What to send now, in rising order. The budget goes to what is new before what is missing.
  std::vector<Numbered<Item>> take(Time now, Duration receipt_time, std::size_t budget = tuning::send_budget) {
    std::vector<std::size_t> chosen;
    const std::size_t sent_before = sent_;
    for (; has_news() && spend(budget, entries_[sent_]); ++sent_) {
      entries_[sent_].repeats_left = repeats_;
      chosen.push_back(sent_);
    }
    choose_repeats(now, sent_before, chosen);
    for (std::size_t index = 0; index < sent_before; ++index) {
      Entry& entry = entries_[index];
      if (!entry.received && now - entry.sent >= receipt_time && spend(budget, entry)) {
        entry.repeats_left = repeats_;
        chosen.push_back(index);
      }
    }
    std::sort(chosen.begin(), chosen.end());

    std::vector<Numbered<Item>> items;
    items.reserve(chosen.size());
    for (const std::size_t index : chosen) {
      entries_[index].sent = now;
      items.push_back({first_ + index, entries_[index].item});
    }
    return items;
  }

 private:
  struct Entry {
    Item item{};
    std::size_t weight = 0;
    Time sent{};
    int repeats_left = 0;
    bool received = false;
  };

  static bool shows(const Receipt& receipt, std::uint64_t number) {
    if (number <= receipt.next) {
      return number < receipt.next;
    }
    const std::uint64_t bit = number - receipt.next - 1;
    return bit / 8 < receipt.later.size() &&
           (receipt.later[static_cast<std::size_t>(bit / 8)] & (1U << (bit % 8))) != 0;
  }

  static bool spend(std::size_t& budget, const Entry& entry) {
    const bool affordable = entry.weight <= budget;
    budget -= affordable ? entry.weight : 0;
    return affordable;
  }

  /// Newest first. A repeat that the budget does not allow is forfeited.
  void choose_repeats(Time now, std::size_t end, std::vector<std::size_t>& chosen) {
    std::size_t budget = tuning::repeat_budget;
    for (std::size_t index = end; index-- > 0;) {
      Entry& entry = entries_[index];
      if (entry.received || entry.repeats_left == 0) {
        continue;
      }
      --entry.repeats_left;
      if (spend(budget, entry)) {
        entry.sent = now;
        chosen.push_back(index);
      }
    }
  }

  int repeats_;
  std::size_t window_;
  std::deque<Entry> entries_;
  /// The number of the first entry.
  std::uint64_t first_ = 0;
  /// How many entries have been sent at least once.
  std::size_t sent_ = 0;
};

}  // namespace pawl::net
