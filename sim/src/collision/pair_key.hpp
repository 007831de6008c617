#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace pawl {

/// Two body indices, the lower in the upper half, so that keys sort as pairs do.
enum class PairKey : std::uint64_t {};

constexpr PairKey pair_of(std::uint32_t a, std::uint32_t b) {
  return PairKey{std::uint64_t{std::min(a, b)} << 32 | std::max(a, b)};
}
constexpr std::uint32_t first_of(PairKey key) {
  return static_cast<std::uint32_t>(static_cast<std::uint64_t>(key) >> 32);
}
constexpr std::uint32_t second_of(PairKey key) { return static_cast<std::uint32_t>(key); }

/// Looks keys up in a sorted list, in rising order.
class KeyFinder {
 public:
  explicit KeyFinder(std::span<const PairKey> keys) : rest_(keys) {}

  bool has(PairKey key) {
    if (!started_) {
      rest_ = rest_.subspan(static_cast<std::size_t>(std::ranges::lower_bound(rest_, key) - rest_.begin()));
      started_ = true;
    }
    while (!rest_.empty() && rest_[0] < key) {
      rest_ = rest_.subspan(1);
    }
    return !rest_.empty() && rest_[0] == key;
  }

 private:
  std::span<const PairKey> rest_;
  bool started_ = false;
};

/// Visits, in order, the keys of `many` from `begin` to `end`, and those of `few` that belong among them. Stretches
/// that together cover `many` visit all of `few` once.
template <class Visit>
void visit_merged(std::span<const PairKey> many, std::size_t begin, std::size_t end, std::span<const PairKey> few,
                  const Visit& visit) {
  auto next = begin == 0 ? few.begin() : std::ranges::lower_bound(few, many[begin]);
  const auto last = end == many.size() ? few.end() : std::ranges::lower_bound(few, many[end]);
  while (begin < end || next != last) {
    visit(next != last && (begin == end || *next < many[begin]) ? *next++ : many[begin++]);
  }
}

}  // namespace pawl
