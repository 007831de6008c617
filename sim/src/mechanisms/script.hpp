// A script as it was typed. Its words are views of the text.
#pragma once

#include <optional>

#include "expressions/syntax.hpp"

namespace pawl::mechanisms {

using expressions::Mistake;
using expressions::Place;
using expressions::Term;
using expressions::TermIndex;
using expressions::Token;

/// An expression: a run of terms, of which the last is the whole.
struct Phrase {
  TermIndex first = 0;
  TermIndex last = 0;
};

struct Script {
  struct Definition {
    Token name{};
    Phrase value{};
  };
  struct Thing {
    Token name{};
    /// Empty for a bar.
    std::string_view picture{};
    std::optional<Phrase> size{};
    std::vector<Definition> definitions{};
  };
  struct Relation {
    Phrase left{};
    /// `=`, `==`, `<`, `<=`, `>` or `>=`.
    Token sign{};
    Phrase right{};
  };
  struct Step {
    /// In seconds.
    Precise time{};
    std::vector<Relation> relations{};
    std::vector<Phrase> releases{};
    /// The things that `order` names.
    std::vector<Token> raised{};
  };

  expressions::Terms terms{};
  std::vector<Thing> things{};
  /// In order of time, from 0.
  std::vector<Step> steps{};
  /// In metres.
  std::optional<Precise> unit{};
};

/// Throws Mistake.
Script parse_script(std::string_view text, std::uint32_t tick_rate);

/// Of `mm`, `cm`, `m` or `in`.
std::optional<Precise> metres_in(std::string_view unit);
/// Of `s`, `ms` or `f`.
std::optional<Precise> seconds_in(std::string_view unit, std::uint32_t tick_rate);
Precise time_of_tick(std::uint64_t tick, std::uint32_t tick_rate);

/// Throws Mistake if a script has more than this many of something.
void check_count(std::size_t count, std::size_t most, std::string_view what, Place place);

}  // namespace pawl::mechanisms
