#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace pawl {

/// A list that allocates only once it passes `Usual` elements, and writes nothing until it is filled.
template <class Element, std::size_t Usual>
class SmallList {
  static_assert(std::is_trivially_destructible_v<Element>);

 public:
  SmallList() = default;
  SmallList(const SmallList&) = delete;
  SmallList& operator=(const SmallList&) = delete;
  ~SmallList() = default;

  Element& push_back(const Element& element) {
    if (size_ == capacity_) [[unlikely]] {
      std::vector<Element> larger(2 * capacity_, element);
      std::copy_n(data_, size_, larger.begin());
      spilled_.swap(larger);
      data_ = spilled_.data();
      capacity_ = spilled_.size();
      return data_[size_++];
    }
    return *std::construct_at(data_ + size_++, element);
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Element* begin() { return data_; }
  Element* end() { return data_ + size_; }
  [[nodiscard]] const Element* begin() const { return data_; }
  [[nodiscard]] const Element* end() const { return data_ + size_; }
  const Element& operator[](std::size_t index) const { return data_[index]; }

 private:
  alignas(Element) std::array<std::byte, Usual * sizeof(Element)> storage_;
  Element* data_ = reinterpret_cast<Element*>(storage_.data());
  std::size_t size_ = 0;
  std::size_t capacity_ = Usual;
  std::vector<Element> spilled_;
};

}  // namespace pawl
