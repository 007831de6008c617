// Buffers that grow with the world. Left to double, they would hold a quarter of a large world's memory unused.
#pragma once

#include <cstddef>
#include <vector>

#include "threads/team.hpp"

namespace pawl {

/// Enough that a world which settles or slowly grows seldom allocates.
constexpr std::size_t with_slack(std::size_t size) { return size + size / 32 + 16; }

template <class Element>
void resize_snugly(std::vector<Element>& buffer, std::size_t size) {
  if (buffer.capacity() < size) {
    buffer.reserve(with_slack(size));
  }
  buffer.resize(size);
}

/// For a buffer whose content is not kept, and so need not be copied. It may be left longer than was asked for.
template <class Element>
void make_room(std::vector<Element>& buffer, std::size_t size) {
  if (buffer.size() < size) {
    buffer = std::vector<Element>();
    buffer.resize(size + size / 32);
  }
}

/// A large world outgrows the caches, and the processor cannot foresee reads that follow an index.
template <class Element>
void prefetch(const Element& element, std::size_t bytes = sizeof(Element)) {
  for (std::size_t offset = 0; offset < bytes; offset += cache_line) {
    __builtin_prefetch(reinterpret_cast<const char*>(&element) + offset);
  }
}

}  // namespace pawl
