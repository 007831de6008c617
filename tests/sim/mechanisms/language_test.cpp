#include "sim/mechanisms/bench.hpp"

namespace pawl::testing {
namespace {

using ::testing::HasSubstr;

const std::string bar = "A : .bar P = [0,0] Q = [10,0];\n";

/// Where a vector expression puts an anchor.
Point point(const std::string& expression, TickNumber tick = 0, const std::string& before = "") {
  return Bench(before + bar + "A.P = " + expression + ";").to(tick)["A.P"];
}

TEST(Language, AnchorsAreDefinedFromOtherAnchorsAndNumbers) {
  const Bench bench(bar + "B : .bar r = 4, P = A.Q + [1,1], Q = P + [0,r] m = (P + Q) / 2;  B.P = [B.r, 0];");
  EXPECT_THAT(bench["B.Q"], is_at({4, 4}));
  EXPECT_THAT(bench["B.m"], is_at({4, 2}));
  EXPECT_EQ(bench.markers().size(), 3);
}

TEST(Language, VectorsAreCartesianOrPolar) {
  EXPECT_THAT(point("2 * [1,2] - [3,1] / 2"), is_at({0.5, 3.5}));
  EXPECT_THAT(point("-polar(4, 30)"), is_at(polar(4, 210)));
  EXPECT_THAT(point("[3,4].rotate(90)"), is_at({-4, 3}));
  EXPECT_THAT(point("[[3,4].length, angle([-1,1])]"), is_at({5, 135}));
  EXPECT_THAT(point("[dot([1,2], [3,4]), cross([1,2], [3,4]).z]"), is_at({11, -2}));
  EXPECT_THAT(point("distance([1,1], [4,5]) * normalized([0,-9])"), is_at({0, -5}));
}

TEST(Language, AnglesAreDegreesUnlessFollowedByRad) {
  EXPECT_THAT(point("[sin(30), atan2(1, 1)]"), is_at({0.5, 45}));
  for (const char* angle : {"90", "90 deg", "pi/2 rad", "1.5707963268rad", "(pi/4) rad * 2", "45 + pi/4 rad"}) {
    EXPECT_THAT(point("polar(2, " + std::string(angle) + ")"), is_at({0, 2})) << angle;
  }
}

TEST(Language, LengthsConvertToTheScriptsUnit) {
  EXPECT_THAT(point("[2 cm + 1, 1 in]", 0, "unit mm;"), is_at({21, 25.4}));
  EXPECT_THAT(point("[1, 2] m", 0, "unit 2.5 cm;"), is_at({40, 80}));
}

TEST(Language, TimesAreAbsoluteOrRelativeInSecondsOrTicks) {
  Bench bench(bar + "@0.1 A.P = [1,0];  @+6f A.P = [2,0];  @30f A.P = [3,0];  @+250ms A.P = [4,0];\n" +
              "@1.01s A.P = [5,0];  @000.05 A.P = [.t, .since];");
  EXPECT_FALSE(bench.to(2).marker("A.P"));
  EXPECT_THAT(bench.to(5)["A.P"], is_at({5 / 60.0, 2 / 60.0}));
  for (const auto& [tick, x] :
       {std::pair{6U, 1}, {11, 1}, {12, 2}, {29, 2}, {30, 3}, {44, 3}, {45, 4}, {60, 4}, {61, 5}}) {
    EXPECT_THAT(bench.to(tick)["A.P"], is_at(x)) << tick;
  }
  EXPECT_THAT(Bench(bar + "@0 A.P = [0,0]; @100f A.P = [.t, .t / 1f];", 200).to(100)["A.P"], is_at({0.5, 100}));
}

TEST(Language, SegmentsMoveFromEachValueToTheNext) {
  const std::string way = "segments(.t, 0.5: [0,0], 1: [30,0], 120f: [30,60])";
  EXPECT_THAT(point(way, 15), is_at({0, 0}));
  EXPECT_THAT(point(way, 40), is_at({10, 0}));
  EXPECT_THAT(point(way, 90), is_at({30, 30}));
  EXPECT_THAT(point(way, 200), is_at({30, 60}));
  EXPECT_THAT(point("[segments(mod(.t, 1), 0: 0, 0.5: 8, 1: 0), 0]", 105), is_at({4, 0}));
}

TEST(Language, AConstraintIsNoAssignment) {
  EXPECT_THAT(Bench(bar + "[3,4] = A.P;")["A.P"], is_at({3, 4}));
  EXPECT_THAT(Bench(bar + "2 * A.P + [1,1] == [7,9];")["A.P"], is_at({3, 4}));
  EXPECT_THAT(point("[x, y]; x + y = 7; y - x = 1"), is_at({3, 4}));
  EXPECT_THAT(point("[x, e]; x^2 = 9; 0 > x; e^2 = 16; 0 <= e"), is_at({-3, 4}));
  EXPECT_THAT(point("[x, 0]; sin(x) = 0.5; 100 < x < 200"), is_at({150, 0}));
}

TEST(Language, UnknownsAreScalarsOrVectors) {
  EXPECT_THAT(point("k * v; v = 2 * w; w.x = 1; w.y = 2; k = 3"), is_at({6, 12}));
  const Bench fresh(bar + "A.P = [_, 3]; A.P = [5, _]; A.Q = _;");
  EXPECT_THAT(fresh["A.Q"], is_at({15, 3}));
}

TEST(Language, ALaterStepReplacesWhatHasTheSameSubjectAndKind) {
  Bench bench(bar +
              "@0 A.P = [x, 0]; x^2 = 4; x > 0;  @1f x < 0;  @2f [x, 7] = A.P;  @3f A.Q.y = 13;  @4f A.Q.y = 15;");
  EXPECT_THAT(bench["A.P"], is_at({2, 0}));
  EXPECT_THAT(bench.to(1)["A.P"], is_at({-2, 0}));
  EXPECT_THAT(bench.to(2)["A.P"], is_at({-2, 7}));
  EXPECT_THAT(bench.to(4)["A.Q"], is_at({4, 15}));
  EXPECT_THAT(Bench(bar + "@0 A.P = [x, 0]; x = .t; @1 x < 9;").to(120)["A.P"], is_at({2, 0}));
  // Of two anchors that stand alone, the left one is the subject.
  Bench pair(bar + "B : .bar P = [0,0];  @0 A.P = [1,1]; B.P = A.P;  @1f A.P = [2,2];  @2f B.P = [9,9];");
  EXPECT_THAT(pair.to(1)["B.P"], is_at({2, 2}));
  EXPECT_THAT(pair.to(2)["A.P"], is_at({2, 2}));
}

TEST(Language, WhatIsReleasedStaysWhereItIs) {
  const std::string script =
      bar + "B : .bar P = [0,0];  @0 A.P = [5 * .t, 0]; A.angle = 90 * .t; B.P = [0, .t];  @1 release ";
  for (const char* subjects : {"A.P, A.angle;", "A;"}) {
    Bench bench(script + subjects);
    EXPECT_THAT(bench.to(180)["A.Q"], is_at({5, 10})) << subjects;
  }
}

TEST(Language, ReleasingAnAnchorLeavesConstraintsThatOnlyUseIt) {
  Bench bench(bar + "B : .bar P = [0,0];  @0 A.P = [.t, 0]; B.P = A.Q;  @1f release A.Q;");
  EXPECT_THAT(bench.to(60)["B.P"], is_at({11, 0}));
}

TEST(Language, AnEquationOfAnglesIgnoresWholeTurns) {
  Bench bench(bar + "A.P = [0,0]; (A.Q - A.P).angle = 200 + 400 * .t;");
  for (TickNumber tick = 0; tick <= 120; ++tick) {
    bench.to(tick);
    ASSERT_THAT(bench["A.Q"], is_at(polar(10, 200 + 400 * bench.seconds())));
  }
}

TEST(Language, AThirdCoordinateIsAllowed) {
  EXPECT_LT(distance(Bench(bar + "A.P = [1,2,3];").place("A.Q"), {11, 2, 3}), 1e-6);
  EXPECT_LT(distance(Bench(bar + "A.P.z = 4;").place("A.Q"), {10, 0, 4}), 1e-6);
  EXPECT_LT(distance(Bench(bar + "A.P = [0,0]; A.Q = [0,0,z]; z < 0;").place("A.Q"), {0, 0, -10}), 1e-6);
  Bench cone(bar + "A.P = [0,0]; A.Q = [6,8].rotate(90 * .t, [0,1,0]);");
  EXPECT_LT(distance(cone.to(60).place("A.Q"), {0, 8, -6}), 1e-6);
}

TEST(Language, LayoutCommentsAndFileNamesAreNotHashed) {
  World other;
  add_mechanism(other, {.script = "// A bar.\n\nA:'a.png'P=[0,0]\r\n\tQ=[10,0];@0.0A.P=[.t,0]// No ';' at the end.",
                        .file = "other.mech",
                        .mount = MechanismMount{}});
  const Hash hash = Bench(bar + "@0 A.P = [.t, 0];").to(5).hash();
  EXPECT_EQ(Bench(other).to(5).hash(), hash);
  EXPECT_NE(Bench(bar + "@0 A.P = [.t, 0]; @9 A.P = [0,0];").to(5).hash(), hash);
}

TEST(Language, MistakesNameTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"A.P = [0,0]\nA.Q = [1,0];", "expected ';' at the end of this line"},
      {"A.P = [0,0] [1];", "expected an operator or ';', not '['"},
      {"A.P;", "expected an operator, '=', '<' or '>', not ';'"},
      {"a.P = [0,0];", "'a' is the name of no thing; did you mean 'A'?"},
      {"A.R = [0,0];", "'A' has no anchor 'R'; use P or Q"},
      {"A = [0,0];", "'A' is a thing; name one of its anchors, as in A.P"},
      {"A.P = 1;", "one side of '=' is a vector and the other a scalar"},
      {"A.P < [1,1];", "'<' compares scalars; use .x, .y or .length"},
      {"A.P = A.Q * A.Q;", "'*' cannot join a vector and a vector; use dot or cross"},
      {"A.P = [1,2,3,4];", "a vector has 2 or 3 coordinates, not 4"},
      {"A.P = [1,0].rotat(3);", "unknown function 'rotat'; did you mean 'rotate'?"},
      {"A.P = polar([1,0], 3);", "argument 1 of polar must be a scalar, not a vector"},
      {"A.P = [.time, 0];", "unknown built-in '.time'; use .t or .since"},
      {"A.P = [1/0, 0];", "division by zero"},
      {"A.P = [1 mm, 0];", "a length in mm needs the script's own unit, as in: unit mm;"},
      {"A.P = segments(.t, 1: [0,0], 1: [1,0]);", "the times of segments must rise"},
      {"@-1 A.P = [0,0];", "expected a time after '@', such as 2, +0.5 or 120f, not '-'"},
      {"@2e6 A.P = [0,0];", "a time must be at most 1000000 seconds"},
      {"A.P = [0,0]; @1 release A.R;", "'A' has no anchor 'R'; use P or Q"},
      {"A.P = [0,0]; @1 release speed;", "'speed' is no thing and no unknown"},
      {"A.P = [0,0]; order B;", "'B' is the name of no thing; did you mean 'A'?"},
      {"A : .bar P = [0,0];", "the name 'A' is already taken"},
      {"B : .bar;", "'B' needs an anchor, such as P = [0,0]"},
      {"B : .rod P = [0,0];", "expected a picture's name in quotes, or .bar, not 'rod'"},
      {"B : 'b.png P = [0,0];", "this quote is never closed"},
      {"B : .bar P = Q Q = [0,0];", "'B' has no anchor 'Q' before this one"},
      {"B : .bar P = [.t, 0];", "a thing is rigid, so its anchors cannot depend on the time"}};
  for (const auto& [line, cause] : cases) {
    EXPECT_EQ(complaint(bar + line), "test.mech:2: " + cause);
  }
  EXPECT_THAT(complaint(""), HasSubstr("test.mech:1: the script has no constraint"));
}

TEST(Language, ScriptsPastTheLimitsAreRefused) {
  const auto repeated = [](const std::string& text, int count) {
    std::string all = bar;
    for (int index = 0; index < count; ++index) {
      all += text;
    }
    return complaint(all);
  };
  EXPECT_THAT(repeated("_ = 1;", 256), HasSubstr("at most 256 things and unknowns"));
  EXPECT_THAT(repeated("x = 1;", 4097), HasSubstr("at most 4096 constraints"));
  EXPECT_THAT(repeated("@1 ", 4097), HasSubstr("at most 4096 steps"));
  EXPECT_THAT(repeated("A.P = A.Q.rotate(x, A.P);", 4000), HasSubstr("at most 100000 operations"));
  EXPECT_THAT(repeated("[", 100), HasSubstr("nested at most 64 deep"));
  EXPECT_THAT(repeated(" ", 300'000), HasSubstr("at most 262144 bytes"));
}

}  // namespace
}  // namespace pawl::testing
