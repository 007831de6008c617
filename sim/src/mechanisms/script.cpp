#include "mechanisms/script.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "mechanisms/mechanisms_tuning.hpp"
#include "text/wording.hpp"

namespace pawl::mechanisms {
namespace {

using Kind = Token::Kind;

constexpr auto units = std::to_array<std::string_view>({"deg", "s", "ms", "f", "mm", "cm", "m", "in"});
constexpr auto loose_units = std::to_array<std::string_view>({"rad"});
constexpr auto signs = std::to_array<std::string_view>({"=", "==", "<", "<=", ">", ">="});

class Reader {
 public:
  Reader(std::string_view text, std::uint32_t tick_rate) : tokens_(text, true), tick_rate_(tick_rate) {
    script_.steps.emplace_back();
  }

  Script read() {
    while (tokens_.peek().kind != Kind::end) {
      if (tokens_.accept("@")) {
        read_time();
      } else if (!tokens_.accept(";")) {
        read_statement();
        end_statement();
      }
    }
    return std::move(script_);
  }

 private:
  void read_statement() {
    // These words are free for unknowns, which are never followed by a name or a number.
    const bool has_object = tokens_.peek(1).kind == Kind::name || tokens_.peek(1).kind == Kind::number;
    if (tokens_.peek().kind == Kind::name && tokens_.peek(1).is(":")) {
      read_thing();
    } else if (has_object && tokens_.accept("release")) {
      do {
        script_.steps.back().releases.push_back(phrase());
      } while (tokens_.accept(","));
    } else if (has_object && tokens_.accept("order")) {
      do {
        script_.steps.back().raised.push_back(tokens_.expect(Kind::name, "a thing's name"));
      } while (tokens_.accept(","));
    } else if (has_object && tokens_.accept("unit")) {
      read_unit();
    } else {
      read_relations();
    }
  }

  void end_statement() {
    if (tokens_.peek().kind == Kind::end || tokens_.accept(";")) {
      return;
    }
    if (tokens_.peek().place.line > tokens_.last_place().line) {
      throw Mistake(tokens_.last_place(), "expected ';' at the end of this line");
    }
    tokens_.refuse("an operator or ';'");
  }

  void read_time() {
    const bool relative = tokens_.accept("+");
    const Token& number = tokens_.expect(Kind::number, "a time after '@', such as 2, +0.5 or 120f");
    Precise time = number.number;
    // In `@2 s = 1`, s is an unknown.
    const Token& word = tokens_.peek();
    const bool touches = word.text.data() == number.text.data() + number.text.size();
    const Token& after = tokens_.peek(1);
    if (const auto unit = word.kind == Kind::name ? seconds_in(word.text, tick_rate_) : std::nullopt;
        unit && (touches || after.kind != Kind::symbol || after.is("[") || after.is("@"))) {
      time = time * *unit;
      tokens_.take();
    } else if (touches && word.kind == Kind::name && !after.is(".")) {
      tokens_.refuse("s, ms, f or a space after the time");
    }
    time += relative ? script_.steps.back().time : 0;
    if (time > limits::mechanism_seconds) {
      throw Mistake(number.place, "a time must be at most " + std::to_string(limits::mechanism_seconds) + " seconds");
    }
    const Precise tick = time_of_tick(
        static_cast<std::uint64_t>((time * Precise::from_parts(tick_rate_) + Precise::power_of_two(-1)).whole()),
        tick_rate_);
    check_count(script_.steps.size(), limits::mechanism_steps, "steps", number.place);
    script_.steps.push_back({.time = abs(tick - time) < tuning::mechanism_instant ? tick : time});
  }

  void read_unit() {
    if (script_.unit) {
      throw Mistake(tokens_.last_place(), "a script has only one unit");
    }
    const Precise count = tokens_.peek().kind == Kind::number ? tokens_.take().number : 1;
    const std::optional<Precise> metres = metres_in(tokens_.peek().text);
    if (!metres) {
      tokens_.refuse("mm, cm, m or in");
    }
    script_.unit = count * *metres;
    const Place place = tokens_.take().place;
    if (const Fixed size = script_.unit->to_fixed();
        size < limits::mechanism_least_scale || size > limits::mechanism_most_scale) {
      throw Mistake(place, "the unit must be from 0.001 mm to 1000 m");
    }
  }

  void read_thing() {
    Script::Thing thing{.name = tokens_.take()};
    check_count(script_.things.size() + 1, limits::mechanism_movers, "things", thing.name.place);
    tokens_.expect(":");
    if (tokens_.peek().kind == Kind::quoted && !tokens_.peek().text.empty()) {
      thing.picture = tokens_.take().text;
      if (tokens_.peek(1).is("[") && tokens_.accept("size")) {
        thing.size = phrase(true);
      }
    } else if (!tokens_.accept(".") || !tokens_.accept("bar")) {
      tokens_.refuse("a picture's name in quotes, or .bar");
    }
    tokens_.accept(",");
    while (tokens_.peek().kind == Kind::name && !tokens_.peek(1).is(":") && !tokens_.peek(1).is(".")) {
      const Token& name = tokens_.take();
      check_count(thing.definitions.size() + 1, limits::mechanism_anchors, "anchors on one thing", name.place);
      tokens_.expect("=");
      thing.definitions.push_back({name, phrase(true)});
      tokens_.accept(",");
    }
    script_.things.push_back(std::move(thing));
  }

  /// A chain such as `0 < x < 9` is a relation for each sign.
  void read_relations() {
    const auto is_at_sign = [&] {
      return std::ranges::any_of(signs, [&](std::string_view sign) { return tokens_.peek().is(sign); });
    };
    Phrase left = phrase();
    if (!is_at_sign()) {
      tokens_.refuse("an operator, '=', '<' or '>'");
    }
    while (is_at_sign()) {
      const Token& sign = tokens_.take();
      check_count(++relation_count_, limits::mechanism_constraints, "constraints", sign.place);
      const Phrase right = phrase();
      script_.steps.back().relations.push_back({std::exchange(left, right), sign, right});
    }
  }

  Phrase phrase(bool in_definitions = false) {
    const auto first = static_cast<TermIndex>(script_.terms.size());
    return {first, parse_expression(tokens_, script_.terms, {units, loose_units, in_definitions})};
  }

  expressions::Tokens tokens_;
  std::uint32_t tick_rate_;
  Script script_;
  std::size_t relation_count_ = 0;
};

/// Steps at one time keep their order.
void sort_by_time(std::vector<Script::Step>& steps) {
  std::vector<std::pair<Precise, std::size_t>> order(steps.size());
  for (std::size_t place = 0; place < steps.size(); ++place) {
    order[place] = {steps[place].time, place};
  }
  std::ranges::sort(order);
  std::vector<Script::Step> sorted(steps.size());
  std::ranges::transform(order, sorted.begin(), [&](const auto& entry) { return std::move(steps[entry.second]); });
  steps = std::move(sorted);
}

}  // namespace

Script parse_script(std::string_view text, std::uint32_t tick_rate) {
  check_count(text.size(), limits::mechanism_script_bytes, "bytes", {});
  Script script = Reader(text, tick_rate).read();
  sort_by_time(script.steps);
  return script;
}

std::optional<Precise> metres_in(std::string_view unit) {
  const int tenths_of_millimetres = unit == "mm"   ? 10
                                    : unit == "cm" ? 100
                                    : unit == "in" ? 254
                                    : unit == "m"  ? 10'000
                                                   : 0;
  return tenths_of_millimetres == 0 ? std::nullopt : std::optional(Precise(tenths_of_millimetres) / 10'000);
}

std::optional<Precise> seconds_in(std::string_view unit, std::uint32_t tick_rate) {
  const std::uint32_t each_second = unit == "s" ? 1 : unit == "ms" ? 1000 : unit == "f" ? tick_rate : 0;
  return each_second == 0 ? std::nullopt : std::optional(time_of_tick(1, each_second));
}

Precise time_of_tick(std::uint64_t tick, std::uint32_t tick_rate) {
  return Precise::from_parts(static_cast<std::int64_t>(tick)) / Precise::from_parts(tick_rate);
}

void check_count(std::size_t count, std::size_t most, std::string_view what, Place place) {
  if (count > most) {
    throw Mistake(place, "a script may have at most " + std::to_string(most) + ' ' + std::string(what));
  }
}

}  // namespace pawl::mechanisms
