// A compiled script. It never changes.
#pragma once

#include <optional>
#include <string>

#include "expressions/tape.hpp"
#include "mechanisms/space.hpp"

namespace pawl::mechanisms {

using MoverIndex = std::uint32_t;
using ConstraintIndex = std::uint32_t;
using StepIndex = std::uint32_t;

struct Thing {
  /// An anchor, or a number that is kept in the first coordinate.
  struct Member {
    std::string name{};
    bool is_anchor = true;
    Triple value{};
  };

  std::string name{};
  /// The picture's file, and its width and height if they are given.
  std::string picture{};
  std::optional<Triple> picture_size{};
  std::uint32_t line = 0;
  std::vector<Member> members{};
  /// Of its anchors.
  Triple centre{};
  Precise radius{};
  /// None if no constraint names it.
  std::optional<MoverIndex> mover{};
};

/// What the solver moves: a thing by its centre, or an unknown. They are numbered in order of first use.
struct Mover {
  /// None for an unknown.
  std::optional<std::uint32_t> thing{};
  /// The coordinates in which it slides, from x on, and the axes about which it turns, from z back.
  std::uint32_t slides = 0;
  std::uint32_t turns = 0;
  /// A thing's, or the program's size.
  Precise radius{};
};

/// Gives three of a tape's inputs.
struct Source {
  enum class Kind : std::uint8_t {
    time,
    point,      ///< The mover's position plus the turned arm.
    direction,  ///< The turned arm alone.
  };

  Kind kind = Kind::time;
  MoverIndex mover = 0;
  Triple arm{};

  friend bool operator==(const Source&, const Source&) = default;
};

struct Constraint {
  enum class Kind : std::uint8_t { zero, not_positive, negative };

  /// What each of its rows must be.
  Kind kind = Kind::zero;
  expressions::Tape tape{};
  std::vector<Source> sources{};
  std::vector<expressions::NodeIndex> rows{};
  /// Those of its sources, in order and once each.
  std::vector<MoverIndex> movers{};
  Precise tolerance{};
  /// It is in force from one step until before the other.
  StepIndex from = 0;
  StepIndex until = 0;
  std::uint32_t line = 0;
};

struct Step {
  Precise time{};
  /// How many have appeared with it or before.
  MoverIndex movers = 0;
  /// Whether a constraint in force uses the time.
  bool moves = false;
  /// Things that it brings to the front, one after another.
  std::vector<std::uint32_t> raised{};
};

struct Program {
  std::vector<Thing> things{};
  std::vector<Mover> movers{};
  /// In order of step.
  std::vector<Constraint> constraints{};
  /// The first is at time 0.
  std::vector<Step> steps{};
  /// Whether things may leave the plane z = 0.
  bool spatial = false;
  /// The largest radius of a thing, or else 1.
  Precise size = 1;
  /// In metres.
  std::optional<Precise> unit{};
};

/// Throws expressions::Mistake.
Program compile(std::string_view text, std::uint32_t tick_rate);

/// Of all that decides the motion and the markers' names, and so not of pictures, comments or lines.
std::uint64_t hash_of(const Program& program);

}  // namespace pawl::mechanisms
