#include "scene/encoding.hpp"

#include <algorithm>
#include <array>

#include "scene/wording.hpp"

namespace pawl::scene {
namespace {

constexpr char32_t byte_order_mark = 0xfeff;
constexpr char32_t replacement = 0xfffd;

/// Bytes 0x80 to 0x9f. The rest are their own code points.
constexpr std::array<char16_t, 32> windows_1252{0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                                0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                                0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                                0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};

bool is_surrogate(char32_t code) { return code >= 0xd800 && code < 0xe000; }

char32_t take_byte(std::string_view& bytes) {
  const auto byte = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  return byte;
}

template <bool BigEndian>
char32_t take_utf16(std::string_view& bytes) {
  const auto take_unit = [](std::string_view& from) -> char32_t {
    const char32_t first = take_byte(from);
    if (from.empty()) {
      return replacement;
    }
    return BigEndian ? first << 8 | take_byte(from) : first | take_byte(from) << 8;
  };
  const char32_t unit = take_unit(bytes);
  if (unit >> 10 == 0xd800 >> 10 && !bytes.empty()) {
    std::string_view rest = bytes;
    if (const char32_t low = take_unit(rest); low >> 10 == 0xdc00 >> 10) {
      bytes = rest;
      return 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
    }
  }
  return is_surrogate(unit) ? replacement : unit;
}

/// These files start with an ASCII character, so UTF-16 shows by a zero byte even without its mark.
auto decoder_for(std::string_view bytes) -> char32_t (*)(std::string_view&) {
  if (bytes.starts_with("\xfe\xff") || bytes.starts_with('\0')) {
    return take_utf16<true>;
  }
  if (bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == '\0')) {
    return take_utf16<false>;
  }
  return take_utf8;
}

}  // namespace

char32_t take_utf8(std::string_view& bytes) {
  const char32_t lead = take_byte(bytes);
  if (lead < 0x80) {
    return lead;
  }
  const std::size_t more = lead >= 0xf0 ? 3 : (lead >= 0xe0 ? 2 : 1);
  const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; };
  if (lead >= 0xc0 && lead < 0xf8 && bytes.size() >= more && std::ranges::all_of(bytes.substr(0, more), continues)) {
    char32_t code = lead & (0x3fU >> more);
    for (const char byte : bytes.substr(0, more)) {
      code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    if (code >= least[more - 1] && code <= 0x10ffff && !is_surrogate(code)) {
      bytes.remove_prefix(more);
      return code;
    }
  }
  return lead < 0xa0 ? char32_t{windows_1252[lead - 0x80]} : lead;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int more = code >= 0x10000 ? 3 : (code >= 0x800 ? 2 : 1);
  text += static_cast<char>(0xff80U >> more | code >> (6 * more));
  for (int left = more - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | (code >> (6 * left) & 0x3f));
  }
}

std::string decode_text(std::string_view bytes, std::string_view advice) {
  const auto take = decoder_for(bytes);
  std::string text;
  text.reserve(bytes.size());
  for (char32_t previous = '\n'; !bytes.empty();) {
    const char32_t code = take(bytes);
    if (code == 0) {
      throw Mistake(static_cast<Line>(std::ranges::count(text, '\n') + 1),
                    "this is not text in UTF-8 or UTF-16: " + std::string(advice));
    }
    // Joining files leaves marks at the starts of lines, and `copy` leaves a Ctrl-Z at the end.
    const bool is_mark = code == byte_order_mark && (text.empty() || text.back() == '\n');
    const bool is_end_of_file = code == 0x1a && bytes.empty();
    if (!is_mark && !is_end_of_file && (code != '\n' || previous != '\r')) {
      append_utf8(text, code == '\r' ? '\n' : code);
    }
    previous = code;
  }
  return text;
}

}  // namespace pawl::scene
