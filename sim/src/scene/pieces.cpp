#include "scene/pieces.hpp"

#include <algorithm>
#include <utility>

#include "scene/scene_tuning.hpp"

namespace pawl::scene {
namespace {

/// Few enough for toml++ to search them quickly.
constexpr int searched_tables_per_piece = 1000;

class Cutter {
 public:
  explicit Cutter(std::string& text) : text_(text) {}

  std::vector<Piece> cut() {
    while (place_ < text_.size()) {
      const char letter = text_[place_];
      if (letter == '#') {
        place_ = std::min(text_.find('\n', place_), text_.size());
      } else if (letter == '"' || letter == '\'') {
        pass_string(letter);
      } else if (static_cast<unsigned char>(letter) >= 0x80) {
        pass_non_ascii();
      } else {
        take(letter);
        ++place_;
      }
    }
    end_piece();
    return std::move(pieces_);
  }

 private:
  [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(place_); }

  void take(char letter) {
    if (letter == '.') {
      require_depth(++dots_ + 1);
    } else if (letter == '\n') {
      ++line_;
      dots_ = 0;
      in_value_ = in_value_ && depth_ > 0;
    } else if (letter == '=') {
      count_searched_tables(std::exchange(dots_, 0));
      count_value();
      in_value_ = true;
    } else if (letter == ',') {
      dots_ = 0;
      count_value();
    } else if (letter == '[' || letter == '{') {
      if (depth_ == 0 && !in_value_) {
        start_header();
      }
      require_depth(++depth_);
      count_value();
    } else if (letter == ']' || letter == '}') {
      count_searched_tables(in_value_ ? 0 : dots_);
      dots_ = 0;
      depth_ = std::max(depth_ - 1, 0);
    }
  }

  void start_header() {
    const std::string_view name = rest().substr(0, rest().find_first_of("].\n"));
    const bool starts_element = name.starts_with("[[") && rest().substr(name.size()).starts_with(']');
    if (starts_element && searched_tables_ >= searched_tables_per_piece && starts_line()) {
      end_piece();
    }
    count_searched_tables(1);
  }

  [[nodiscard]] bool starts_line() const {
    const std::size_t before = text_.find_last_not_of(" \t", place_ - 1);
    return before != std::string::npos && text_[before] == '\n';
  }

  void end_piece() {
    pieces_.push_back({.text = std::string_view(text_).substr(start_, place_ - start_), .first_line = first_line_});
    start_ = place_;
    first_line_ = line_;
    searched_tables_ = 0;
  }

  void pass_string(char quote) {
    const std::string triple(3, quote);
    const bool spans_lines = rest().starts_with(triple);
    const std::string_view closer = std::string_view(triple).substr(spans_lines ? 0 : 2);
    place_ += closer.size();
    for (bool escaped = false; place_ < text_.size() && (escaped || !rest().starts_with(closer)); ++place_) {
      if (text_[place_] == '\n') {
        if (!spans_lines) {
          return;
        }
        ++line_;
      }
      escaped = !escaped && quote == '"' && text_[place_] == '\\';
    }
    // A string that spans lines may end in quotes of its own.
    place_ = std::min(spans_lines ? text_.find_first_not_of(quote, place_) : place_ + 1, text_.size());
  }

  void pass_non_ascii() {
    if (rest().starts_with("\u00a0")) {
      text_[place_++] = ' ';
      text_[place_++] = ' ';
      return;
    }
    const auto lead = static_cast<unsigned char>(text_[place_]);
    const std::string_view letter = rest().substr(0, lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2));
    const auto is_one_of = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
    if (is_one_of("\u2018\u2019\u201c\u201d\u201e")) {
      throw Mistake(line_, in_quotes(letter) + " is a curly quote; write \" instead");
    }
    if (is_one_of("\u2013\u2014\u2212")) {
      throw Mistake(line_, in_quotes(letter) + " is a typographic dash; write - instead");
    }
    throw Mistake(line_, in_quotes(letter) + " may stand only inside quotes or in a comment");
  }

  void require_depth(int depth) const {
    if (depth > limits::scene_nesting) {
      throw Mistake(line_, "nested more than " + std::to_string(limits::scene_nesting) + " deep");
    }
  }

  void count_value() {
    if (++values_ > limits::scene_values) {
      throw Mistake(line_, "the scene has more than " + std::to_string(limits::scene_values) + " values");
    }
  }

  void count_searched_tables(int count) {
    searched_tables_ += count;
    if (searched_tables_ > limits::searched_tables) {
      throw Mistake(line_, "more than " + std::to_string(limits::searched_tables) +
                               " dotted keys and headers come without a [[table]] header between them");
    }
  }

  std::string& text_;
  std::size_t place_ = 0;
  Line line_ = 1;
  int depth_ = 0;
  /// Since the last separator.
  int dots_ = 0;
  bool in_value_ = false;
  std::size_t values_ = 0;

  std::vector<Piece> pieces_;
  std::size_t start_ = 0;
  Line first_line_ = 1;
  int searched_tables_ = 0;
};

}  // namespace

std::vector<Piece> cut_into_pieces(std::string& text) { return Cutter(text).cut(); }

}  // namespace pawl::scene
