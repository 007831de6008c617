// The values that several messages and notes share.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "wire/bytes.hpp"
#include "wire/messages.hpp"

namespace pawl::net::parts {

template <class Unsigned>
Unsigned read_any(Reader& in) {
  return in.number(std::numeric_limits<Unsigned>::max());
}

template <class Enum>
void put_enum(Bytes& out, Enum value) {
  put_number(out, static_cast<std::uint64_t>(value));
}

inline void put_flag(Bytes& out, bool flag) { put_number(out, flag ? 1 : 0); }

inline void put_time(Bytes& out, Duration time) { put_number(out, static_cast<std::uint64_t>(time.count())); }
inline Duration read_time(Reader& in) { return Duration(in.number(max_time.count())); }

inline Seat read_seat(Reader& in) { return static_cast<Seat>(in.number(max_seats - 1)); }

inline void put_seats(Bytes& out, Seats seats) { put_word(out, seats.to_ullong()); }
inline Seats read_seats(Reader& in) { return {in.word()}; }

inline void put_key(Bytes& out, const PublicKey& key) { out.insert(out.end(), key.bytes.begin(), key.bytes.end()); }

inline PublicKey read_key(Reader& in) {
  PublicKey key;
  const ByteView bytes = in.take(key_bytes);
  std::copy(bytes.begin(), bytes.end(), key.bytes.begin());
  return key;
}

inline std::string read_name(Reader& in) { return in.string<std::string>(max_name_bytes); }

/// A count, then the items.
template <class Item, class Put>
void put_list(Bytes& out, const std::vector<Item>& items, Put put) {
  put_number(out, items.size());
  for (const Item& item : items) {
    put(out, item);
  }
}

template <class Read>
auto read_list(Reader& in, std::size_t longest, Read read) {
  std::vector<decltype(read(in))> items(in.number(longest));
  for (auto& item : items) {
    item = read(in);
  }
  return items;
}

/// Makes the alternative with this index, and has `read` fill it.
template <std::size_t Kind = 0, class Variant, class Read>
void read_alternative(std::size_t kind, Variant& variant, Read read) {
  if constexpr (Kind < std::variant_size_v<Variant>) {
    if (kind == Kind) {
      read(variant.template emplace<Kind>());
    } else {
      read_alternative<Kind + 1>(kind, variant, read);
    }
  }
}

}  // namespace pawl::net::parts
