#include "text/wording.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace pawl {
namespace {

constexpr std::size_t longest_word = 64;

/// Insertions, deletions, replacements and swaps of neighbours each count 1 (optimal string alignment).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string escaped(unsigned code) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  return std::string("\\u") + digits[code >> 12] + digits[code >> 8 & 0xf] + digits[code >> 4 & 0xf] +
         digits[code & 0xf];
}

}  // namespace

bool is_control(std::uint32_t code) {
  const bool sets_direction = code == 0x061c || code == 0x200e || code == 0x200f ||
                              (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 || sets_direction;
}

std::string printable(std::string_view text, std::size_t longest) {
  const auto byte_at = [&](std::size_t place) {
    return place < text.size() ? static_cast<unsigned char>(text[place]) : 0U;
  };
  std::string shown;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const unsigned byte = byte_at(place);
    if (place >= longest && (byte & 0xc0) != 0x80) {
      return shown + "...";
    }
    const unsigned second = byte_at(place + 1) & 0x3f;
    const unsigned size = byte >> 4 == 0xe ? 3 : (byte >> 5 == 6 ? 2 : 1);
    const unsigned code =
        size == 3 ? (byte & 0xf) << 12 | second << 6 | (byte_at(place + 2) & 0x3f) : (byte & 0x1f) << 6 | second;
    if (size > 1 && is_control(code)) {
      shown += escaped(code);
      place += size - 1;
    } else if (byte < 0x80 && byte != '\t' && is_control(byte)) {
      shown += escaped(byte);
    } else {
      shown += text[place];
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) { return '\'' + printable(text, longest_word) + '\''; }

std::string one_of(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t place = 0; place < words.size(); ++place) {
    if (place > 0) {
      list += place + 1 == words.size() ? " or " : ", ";
    }
    list += words[place];
  }
  return list;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
  if (word.size() > longest_word) {
    return std::nullopt;
  }
  const std::string lower = lower_case(word);
  std::optional<std::string_view> best;
  std::size_t to_beat = std::max<std::size_t>(word.size() / 3, 1) + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= word.size() + to_beat) {
      continue;
    }
    if (const std::size_t distance = edit_distance(lower, lower_case(candidate)); distance < to_beat) {
      best = candidate;
      to_beat = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  const std::optional<std::string_view> found = nearest(word, candidates);
  return found ? "; did you mean " + in_quotes(*found) + "?" : "";
}

}  // namespace pawl
