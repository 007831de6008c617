#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <memory>
#include <utility>

#include "state/hashing.hpp"

namespace pawl {

/// An array that copies and hashes in constant time. Copies share its pages until one of them writes.
/// An entry has `std::uint64_t hash() const`.
template <class Entry>
class SharedTable {
  static constexpr unsigned page_bits = 5;
  static constexpr unsigned page_size = 1U << page_bits;
  static constexpr unsigned top_level = 3;

 public:
  static constexpr std::uint32_t capacity = 1U << (page_bits * (top_level + 1));

  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// A sum over the entries, so that a write updates it without looking at the others.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// Valid until the next write.
  const Entry& operator[](std::uint32_t index) const {
    assert(index < size_);
    return read(*root_, index).entry;
  }

  void set(std::uint32_t index, Entry entry) {
    assert(index < size_);
    const std::uint64_t hash = hash_words({index, entry.hash()});
    replace(index, {std::move(entry), hash});
  }

  void push_back(Entry entry) {
    assert(size_ < capacity);
    ++size_;
    set(size_ - 1, std::move(entry));
  }

  void pop_back() { replace(--size_, {}); }

 private:
  struct Cell {
    Entry entry{};
    std::uint64_t hash = 0;
  };

  template <unsigned Level>
  struct Page {
    std::array<std::conditional_t<Level == 0, Cell, std::shared_ptr<Page<Level - 1>>>, page_size> children{};
  };

  template <unsigned Level>
  static const Cell& read(const Page<Level>& page, std::uint32_t index) {
    const auto& child = page.children[(index >> (page_bits * Level)) % page_size];
    if constexpr (Level == 0) {
      return child;
    } else {
      return read(*child, index);
    }
  }

  template <unsigned Level>
  static Cell& own(std::shared_ptr<Page<Level>>& page, std::uint32_t index) {
    if (page.use_count() != 1) {
      page = page ? std::make_shared<Page<Level>>(*page) : std::make_shared<Page<Level>>();
    }
    auto& child = page->children[(index >> (page_bits * Level)) % page_size];
    if constexpr (Level == 0) {
      return child;
    } else {
      return own(child, index);
    }
  }

  void replace(std::uint32_t index, Cell cell) {
    Cell& place = own(root_, index);
    hash_ += cell.hash - place.hash;
    place = std::move(cell);
  }

  std::shared_ptr<Page<top_level>> root_;
  std::uint32_t size_ = 0;
  std::uint64_t hash_ = 0;
};

}  // namespace pawl
