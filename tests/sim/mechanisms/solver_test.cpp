#include <sstream>

#include "pawl/sim/random.hpp"
#include "sim/mechanisms/bench.hpp"

namespace pawl::testing {
namespace {

using ::testing::HasSubstr;

template <class... Words>
std::string text(const Words&... words) {
  std::ostringstream stream;
  stream.precision(15);
  (stream << ... << words);
  return stream.str();
}

/// The piston's line goes through the crank's pivot at the origin. The crank is line 3, and the rod line 4.
std::string slider_crank(double crank, double rod, const std::string& angle, const std::string& more) {
  return text("Crank : .bar P = [0,0] Q = [", crank, ",0];\nRod : .bar P = [0,0] Q = [", rod, ",0];\n",
              "Crank.P = [0,0]; Crank.Q = polar(", crank, ", ", angle, ");\nRod.P = Crank.Q; Rod.Q = [x, 0];\n", more);
}

double piston(double crank, double rod, double degrees, double side) {
  const Point pin = polar(crank, degrees);
  return pin.real() + side * std::sqrt(std::max(0.0, rod * rod - pin.imag() * pin.imag()));
}

std::string four_bar(double frame, double crank, double coupler, double rocker, const std::string& angle,
                     const std::string& more) {
  return text("Crank : .bar P = [0,0] Q = [", crank, ",0]; Coupler : .bar P = [0,0] Q = [", coupler, ",0];",
              "Rocker : .bar P = [0,0] Q = [", rocker, ",0]; Crank.P = [0,0]; Crank.angle = ", angle, ";",
              "Rocker.P = [", frame, ",0]; Coupler.P = Crank.Q; Coupler.Q = Rocker.Q;", more);
}

TEST(Solver, TheNewestThingGivesWayAndTheOthersStayUnrotated) {
  for (const std::string later : {"@+2 ", ""}) {
    Bench bench(
        "Crank : 'crank.gif' P = [20,20] Q = P+[0,30];  Piston : 'piston.gif' P = [30,50];"
        "Conrod : 'conrod.gif' P = [0,50] Q = P+[100,50];  Engine : 'engine.gif' P = [30,50];"
        "Engine.P = [20,80];" +
        // NOLINTNEXTLINE(performance-inefficient-string-concatenation)
        later + "Crank.P = Engine.P + [200,70];" + later + "Conrod.P = Crank.Q; Conrod.Q = [x, 70]; x < Crank.P.x;" +
        later + "Piston.P = Conrod.Q;");
    EXPECT_THAT(bench.to(360)["Piston.P"], is_at({200, 70}));
    EXPECT_THAT(bench["Crank.Q"], is_at({220, 180}));
  }
}

TEST(Solver, APistonFollowsTheClosedFormAtEveryScale) {
  for (const double crank : {0.01, 1.0, 30.0, 10'000.0}) {
    for (const double side : {-1, 1}) {
      Bench bench(slider_crank(crank, 3 * crank, "200 * .t", side < 0 ? "x < 0;" : "0 < x;"));
      for (TickNumber tick = 0; tick <= 120; ++tick) {
        const Point end = bench.to(tick)["Rod.Q"];
        ASSERT_THAT(end, is_at(piston(crank, 3 * crank, 200 * bench.seconds(), side), 1e-8)) << crank << ' ' << tick;
      }
    }
  }
}

TEST(Solver, SmallAndLargeThingsShareAScriptFarFromItsOrigin) {
  Bench bench(
      "Arm : .bar P = [0,0] Q = [10000,0];  Tip : .bar P = [0,0] Q = [0.01,0];"
      "Arm.P = [1000000, 0]; Arm.angle = 50 * .t; Tip.P = Arm.Q; Tip.Q.y = Tip.P.y + 0.006; Tip.Q.x < Tip.P.x;");
  EXPECT_THAT(bench.to(90)["Tip.Q"], is_at(1e6 + polar(10'000, 75) + Point(-0.008, 0.006), 1e-8));
}

TEST(Solver, AParallelogramStaysOneThroughItsDeadPoints) {
  // The first meets them exactly on ticks, and the last turns 50 degrees in a tick.
  for (const auto& [size, speed] : {std::pair{30.0, 90.0}, {0.01, 360.0}, {10'000.0, -97.3}, {30.0, 3001.0}}) {
    Bench bench(four_bar(3 * size, size, 3 * size, size, text("90 + ", speed, " * .t"),
                         "Rocker.Q.y > 0; @1f release Rocker.Q.y;"));
    for (TickNumber tick = 0; tick <= 250; ++tick) {
      bench.to(tick);
      ASSERT_THAT(bench["Rocker.Q"], is_at(3 * size + polar(size, 90 + speed * bench.seconds()), 1e-6 * size))
          << speed << ' ' << tick;
    }
  }
}

TEST(Solver, ARhombusGoesOnThroughFoldingFlat) {
  for (const double crank : {99.0, 100.0}) {
    Bench bench(
        four_bar(100, crank, 100, crank, "60 - 90 * .t", "Rocker.Q.y > 1; @1f release Rocker;  Rocker.P = [100,0];"));
    for (TickNumber tick = 0; tick <= 200; ++tick) {
      bench.to(tick);
      ASSERT_THAT(bench["Rocker.Q"], is_at(100.0 + polar(crank, 60 - 90 * bench.seconds()), 1e-4))
          << crank << ' ' << tick;
    }
  }
}

TEST(Solver, ARodAsLongAsItsCrankGoesThroughThePivot) {
  Bench bench(slider_crank(30, 30, "90 * .t", ""));
  for (TickNumber tick = 0; tick <= 500; ++tick) {
    bench.to(tick);
    ASSERT_THAT(bench["Rod.Q"], is_at(polar(60, 90 * bench.seconds()).real(), 1e-5)) << tick;
  }
}

TEST(Solver, AnInequalityChoosesAtEachDeadPointWhileItHolds) {
  for (const double start : {90.0, 0.0, 180.0, 33.3}) {
    for (const double side : {-1, 1}) {
      Bench bench(slider_crank(30, 30, text(start, " + 180 * .t"), side < 0 ? "x < 0;" : "x > 0;"));
      for (TickNumber tick = 0; tick <= 200; ++tick) {
        bench.to(tick);
        ASSERT_THAT(bench["Rod.Q"], is_at(piston(30, 30, start + 180 * bench.seconds(), side), 1e-5))
            << start << ' ' << side << ' ' << tick;
      }
    }
  }
}

TEST(Solver, APistonCarriesItsCrankOverDeadCentre) {
  Bench bench(
      "Crank : .bar P = [0,0] Q = [0,30];  Rod : .bar P = [0,0] Q = [100,0];  Crank.P = [0,0];"
      "a = 90 + 90 * .t;  Rod.P = Crank.Q;  Rod.Q = [30 * cos(a) + sqrt(100^2 - (30 * sin(a))^2), 0];");
  for (TickNumber tick = 0; tick <= 300; ++tick) {
    bench.to(tick);
    ASSERT_THAT(bench["Crank.Q"], is_at(polar(30, 90 + 90 * bench.seconds()), 1e-5)) << tick;
  }
}

TEST(Solver, AnyFourBarIsAssembledOnTheBranchAskedForAndStaysThere) {
  Random random(4);
  for (int trial = 0; trial < 20; ++trial) {
    const auto between = [&](int low, int high) { return real(random.between(low, high)); };
    const std::array lengths{between(50, 60), between(5, 20), between(42, 60), between(42, 60), between(0, 360)};
    const auto [frame, crank, coupler, rocker, start] = lengths;
    const double side = trial % 2 == 0 ? 1 : -1;
    Bench bench(four_bar(frame, crank, coupler, rocker, text(start, " + 400 * .t"),
                         text("s = cross(Rocker.P - Crank.Q, Rocker.Q - Crank.Q).z;", side, " * s > 0;")));
    for (TickNumber tick = 0; tick <= 60; ++tick) {
      bench.to(tick);
      ASSERT_THAT(bench["Rocker.Q"],
                  is_at(meeting(polar(crank, start + 400 * bench.seconds()), coupler, frame, rocker, side)))
          << trial;
    }
  }
}

TEST(Solver, FindsAFirstSolutionFromASingularStart) {
  const std::string bars = "A : .bar P = [0,0] Q = [50,0];  B : .bar P = [0,0] Q = [50,0];";
  EXPECT_THAT(Bench(bars + "A.P = [0,0]; A.Q = [-50,0];")["A.Q"], is_at(-50));
  EXPECT_NEAR(std::abs(Bench(bars + "A.P = [0,0]; B.P = A.Q; B.Q = [60,0];")["A.Q"].imag()), 40, 1e-6);
  EXPECT_THAT(Bench(bars + "A.P = [0,0]; B.P = A.Q; B.Q = [60,0]; A.Q.y < 0;")["A.Q"], is_at({30, -40}));
  EXPECT_THAT(Bench(bars + "A.P.length = 5; distance(A.P, [6,0]) = 5; A.P.y < 0;")["A.P"], is_at({3, -4}));
  EXPECT_THAT(Bench(bars + "A.P = [x, y]; 1 / x = 4; sqrt(y - 500) = 3;")["A.P"], is_at({0.25, 509}));
}

TEST(Solver, AThingTurnsOnlyIfItMust) {
  Bench bench(slider_crank(30, 100, "90 * .t", "Load : .bar P = [0,0] Q = [7,-20];  Load.P = Crank.Q;"));
  EXPECT_THAT(bench.to(200)["Load.Q"], is_at(polar(30, 300) + Point(7, -20), 1e-5));
  Bench dragged("A : .bar P = [0,0] Q = [100,0];  A.P = [0, 500 * .t];");
  EXPECT_THAT(dragged.to(120)["A.Q"], is_at({100, 1000}, 1e-4));
}

TEST(Solver, AnInequalityThatBlocksABranchIsAnErrorAndNoJumpToAnother) {
  const std::string drag_link = four_bar(20, 50, 60, 55, "90 * .t", "Rocker.Q.y > 0;");
  EXPECT_THAT(complaint(drag_link, 70), HasSubstr("(tick 62): this line cannot be met; an inequality holds until"));
  Bench released(drag_link + "@1f release Rocker.Q;");
  EXPECT_THAT(released.to(70)["Rocker.Q"], is_at(meeting(polar(50, 105), 60, 20, 55, -1)));
}

TEST(Solver, AParallelogramStaysOneAfterARestAtADeadPoint) {
  for (const double end : {270.0, 90.0}) {
    Bench bench(four_bar(100, 30, 100, 30, text("segments(.t, 0: 90, 1: 180, 2: 180, 3: ", end, ")"),
                         "Rocker.Q.y > 0; @1f release Rocker.Q;"));
    Bench resumed(World::load(bench.to(90).save()));
    EXPECT_THAT(resumed.to(180)["Rocker.Q"], is_at(100.0 + polar(30, end))) << end;
  }
  Bench slider(slider_crank(30, 30, "segments(.t, 0: 0, 1: 90, 2: 90, 3: 180)", "x > 1; @1f release x;"));
  EXPECT_THAT(slider.to(180)["Rod.Q"], is_at({-60, 0}));
}

TEST(Solver, ALaterStepAlsoMovesTheFewestAndNewestThings) {
  Bench bench(
      "Crank : .bar P = [0,0] Q = [30,0]; Rocker : .bar P = [0,0] Q = [70,0]; Coupler : .bar P = [0,0] Q = [90,0];"
      "Crank.P = [0,0]; Rocker.P = [100,0];"
      "@1f Coupler.P = Crank.Q; @2f Coupler.Q = Rocker.Q; Rocker.Q.y > 0; @3f Rocker.Q.y < 0;");
  EXPECT_THAT(bench.to(2)["Rocker.Q"], is_at(meeting(30, 90, 100, 70, 1)));
  EXPECT_THAT(bench.to(3)["Rocker.Q"], is_at(meeting(30, 90, 100, 70, -1)));
}

TEST(Solver, AnInequalityPushesAndNeverPulls) {
  Bench bench("A : .bar P = [0,0] Q = [10,0];  A.P = [0,0];  A.Q.y > 6 * sin(90 * .t);");
  EXPECT_THAT(bench.to(20)["A.Q"], is_at({std::sqrt(91), 3}));
  EXPECT_THAT(bench.to(200)["A.Q"], is_at({8, 6}));
}

TEST(Solver, AThingIsNeverMirrored) {
  const std::string corner = "A : .bar P = [0,0] Q = [4,0] R = [0,3];  A.P = [0,0];  A.Q = [-4,0];";
  EXPECT_THAT(Bench(corner)["A.R"], is_at({0, -3}));
  EXPECT_THAT(complaint(corner + "A.R = [0,3];"), HasSubstr("no solution at 0 s"));
}

TEST(Solver, ASpatialLinkageFollowsItsClosedForm) {
  Bench bench(slider_crank(30, 100, "200 * .t", "@1f Rod.Q = [x, 0, 40]; x < 0;"));
  for (TickNumber tick = 1; tick <= 120; ++tick) {
    bench.to(tick);
    ASSERT_LT(distance(bench.place("Rod.Q"), at(piston(30, std::sqrt(8400), 200 * bench.seconds(), -1), 0, 40)), 1e-6);
  }
}

TEST(Solver, ForgivesRoundedConstantsButNoMore) {
  const std::string pinned = "A : .bar P = [0,0] Q = [30,0];  A.P = [.t, 0];  A.Q = A.P + ";
  EXPECT_THAT(Bench(pinned + "[21.2132, 21.2132];").to(60)["A.Q"], is_at(1.0 + polar(30, 45), 1e-5));
  EXPECT_THAT(complaint(pinned + "[21.21, 21.21];"), HasSubstr("no solution"));
}

TEST(Solver, MarkersGiveVelocities) {
  const Marker pin = Bench(slider_crank(30, 100, "1 rad * .t", "")).to(30).marker("Crank.Q").value();
  EXPECT_NEAR(real(pin.angular_velocity.z), 1, 1e-8);
  EXPECT_LT(distance(pin.velocity, at(-30 * std::sin(0.5), 30 * std::cos(0.5), 0)), 0.26);
  EXPECT_NEAR(real(pin.pose.rotation.z), std::sin(0.25), 1e-8);
}

TEST(Solver, NoSolutionNamesTheTimeAndTheLines) {
  EXPECT_EQ(complaint(slider_crank(30, 10, "90", "")),
            "test.mech:4: no solution at 0 s (tick 0): this line cannot be met together with test.mech:3");
  // The rod reaches until the crank is at 30 degrees.
  EXPECT_EQ(complaint(slider_crank(30, 15, "20 * .t", ""), 200),
            "test.mech:4: no solution at 1.517 s (tick 91): this line cannot be met together with test.mech:3");
  EXPECT_THAT(complaint(slider_crank(30, 100, "0", "@0.5 x > 500;"), 60),
              HasSubstr("test.mech:5: no solution at 0.5 s (tick 30)"));
  EXPECT_EQ(complaint("y = 1;\nx = sqrt(1 - .t);", 100),
            "test.mech:2: no solution at 1.017 s (tick 61): the square root of a negative number");
  EXPECT_EQ(complaint("A : .bar P = [0,0];\nA.P = [4e9 * .t, 0];", 100).substr(0, 39),
            "test.mech:2: no solution at 0.267 s (ti");
  EXPECT_EQ(complaint("1 = 2;"), "test.mech:1: no solution at 0 s (tick 0): this line cannot be met");
}

TEST(Solver, AStepMayEndConstraintsJustAsTheyFail) {
  EXPECT_EQ(complaint("x = log(1 - .t);  @1 x = 0;", 100), "nothing");
}

}  // namespace
}  // namespace pawl::testing
